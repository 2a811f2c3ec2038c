import math
from random import Random

import pytest

from plyground import BadInput
from plyground_plugins.solvers.data.sheet.numbers import read_column, read_number
from tests.plugins.solvers.data.tables import fit

#: price = 1000 + 20.5 area - 3 age, exactly.
CLEAN = """town,area,age,price
Ayr,50.5,10,2005.25
Bath,61,2,2244.5
Cork,72.5,31,2393.25
Derry,40,8,1796
Ely,95.5,15,2912.75
"""
COMMAS = CLEAN.replace(",", ";").replace(".", ",")
HEADER, *ROWS = CLEAN.splitlines(keepends=True)
BODY = "".join(ROWS)


def assert_right(result):
    assert result["coefficients"] == pytest.approx({"area": 20.5, "age": -3})
    assert (result["intercept"], result["rows"]) == (pytest.approx(1000), 5)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        COMMAS,
        COMMAS.replace(";2", ";2.").replace(";1796", ";1.796").replace(";2.;", ";2;"),
        COMMAS.replace(";2005", ";2\u00a0005").replace("\n", " €\n").replace("price €", "price"),
        CLEAN.replace("2005.25", '"$2,005.25"').replace("1796", '"1,796"'),
        "".join('"' + line.replace(";", '","') + '"\n' for line in COMMAS.splitlines()),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "::"),
        HEADER + BODY.replace("\n", " GBP\n"),
        CLEAN.replace("Ayr", "fe80::1"),
        CLEAN.replace(",", " | "),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\r\n"),
        CLEAN.replace("\n", "\n\n"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        "\ufeffHouses, sold in 2024\n\n" + COMMAS,
        "Houses;;;\nYear;2024;;\n;;;\n" + COMMAS + ";;;\n",
        "# made by hand\n" + CLEAN,
        "sep=;\n" + COMMAS,
        HEADER + ",m²,years,£\n" + BODY,
        CLEAN + "Total,319.5,66,11351.75\n",
        CLEAN + "\nSource: the land registry\n",
        HEADER + "".join(ROWS[:2]) + HEADER + "".join(ROWS[2:]),
        CLEAN.replace("Ayr", '"Ayr,\nScotland"'),
        "id," + HEADER + "".join(f"{number},{row}" for number, row in enumerate(ROWS)),
        "," + HEADER + "".join(f"{number},{row}" for number, row in enumerate(ROWS)),
        CLEAN.encode("utf-16"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert_right(fit(text, target="price"))


def test_rows_that_are_left_out_are_counted_with_their_reason_and_line():
    result = fit(CLEAN + "F,,1,2\nG,NA,1,2\nH,1,old,2\nI,1,2,3,4\nJ,1,2\n", target="Price")
    assert_right(result)
    assert sorted((each["line"], each["rows"], each["reason"]) for each in result["left_out"]) == [
        (7, 2, "no value in 'area'"),
        (9, 1, "not a number in 'age'"),
        (10, 1, "more cells than the table's 4 columns"),
        (11, 1, "no value in 'price'"),
    ]


def test_without_a_header_the_columns_are_numbered():
    result = fit(BODY)
    assert result["coefficients"] == pytest.approx({"2": 20.5, "3": -3})
    assert "no header" in result["notes"][0]


def test_a_header_of_years_is_not_taken_for_data():
    result = fit("town,2021,2022,2023\n" + BODY, target=2023)
    assert result["coefficients"] == pytest.approx({"2021": 20.5, "2022": -3})


@pytest.mark.parametrize(("mark", "slope"), [("point", 1.5), ("comma", 1500)])
def test_a_number_that_could_be_either_is_refused_until_the_mark_is_given(mark, slope):
    text = "x;y\n1;1.500\n2;3.000\n3;4.500\n"
    with pytest.raises(BadInput, match=r"line 2: '1\.500' in 'y'.*decimal=point"):
        fit(text)
    assert fit(text, decimal=mark)["coefficients"]["x"] == pytest.approx(slope)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a table"),
        ("Dear Sir,\nthank you.\n", "not a table"),
        (b"PK\x03\x04\x14\x00", "save the table as CSV"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not text"),
        ("x,y\n1,5,2,5\n2,5,3,5\n3,5,4,0\n", "decimal marks"),
        ('x,y\n1,2\n2,3\n3,5\n"4,5\n5,6\n', "line 5: a quotation mark"),
        ("x,y\n1,2\n", "2 usable rows"),
        ("x,y\n1,2\n2,2\n3,2\n", "the same in every row"),
        ("x\n1\n2\n", "other column"),
        ("x,y\n1,1e200\n2,2\n", "too large"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, words):
    with pytest.raises(BadInput, match=words):
        fit(text)


def test_a_misspelt_column_suggests_the_nearest_and_text_cannot_be_a_target():
    with pytest.raises(BadInput, match="price"):
        fit(CLEAN, target="prize")
    with pytest.raises(BadInput, match="holds text such as 'Ayr'"):
        fit(CLEAN, target="town")


@pytest.mark.parametrize(
    ("cell", "value"),
    [("(7)", -7), ("−2.5", -2.5), ("15%", 0.15), ("1'234.5", 1234.5), ("1E3", 1000), ("-$3", -3)],
)
def test_the_ways_that_people_write_a_number(cell, value):
    assert read_column(cell, ".").tolist() == [value]


@pytest.mark.parametrize("cell", ["1_0", "inf", "01.02.2024", "1,23,4", "12 kg", "-", "1e999"])
def test_what_only_looks_like_a_number_is_none(cell):
    assert all(math.isnan(read_column(cell, mark)[0]) for mark in ".,")


def test_any_number_comes_back_from_either_style():
    rng = Random(1)
    values = [round(rng.uniform(-1, 1) * 10 ** rng.randint(0, 9), 3) for _ in range(300)]
    for layout in "{:,.3f}", "{:.3f}":
        cells = "\0".join(map(layout.format, values))
        assert read_column(cells, ".").tolist() == values
        assert read_column(cells.translate(str.maketrans(".,", ",.")), ",").tolist() == values


def test_a_long_table_keeps_its_rows_and_lines_through_plain_and_ragged_stretches():
    lines = ["note,x,y", *(f"é,{n},{2 * n}" for n in range(13_000))]
    lines[4096] = '"two\nlines",1,2'
    lines[9000], lines[9001], lines[12_500] = "é,,1", "é,?,1", ",,"
    lines[12_900] = "é,one,2"
    result = fit("\n".join(lines))
    assert (result["rows"], result["coefficients"]) == (12_996, {"x": pytest.approx(2)})
    assert [(each["line"], each["rows"]) for each in result["left_out"]] == [(9002, 2), (12_902, 1)]


def test_the_quick_reading_of_a_column_agrees_with_that_of_each_cell():
    rng, parts = Random(2), ["1", "23", "456", ",456", ".789", *",.'-$€%e_ \u00a0", "NA"]
    for _ in range(4000):
        cells = ["".join(rng.choices(parts, k=rng.randint(0, 4))) for _ in range(2)]
        for marks in ".,", ",.":
            each = [[read_number(cell, mark) for mark in marks] for cell in cells]
            wanted = [next((v for v in both if v is not None), math.nan) for both in each]
            wanted = [value if math.isfinite(value) else math.nan for value in wanted]
            found = read_column("\0".join(cells), marks[0]).tolist()
            assert found == pytest.approx(wanted, nan_ok=True), cells
