from itertools import product
from math import inf
from random import Random

import pytest

from plyground import Attempt, BadInput, Text, load_problem
from plyground_plugins.solvers.colouring import loops, searches
from plyground_plugins.solvers.colouring.base import Colours
from tests.plugins.solvers.solving import manual_block, read, solved


def test_the_manuals_example_respects_students_teachers_and_rooms():
    result = solved("timetable", manual_block("csv"))
    period = result["assignment"]
    assert (result["periods"], result["proved_least"], result["notes"]) == (3, True, [])
    assert len({period["Maths"], period["Art"], period["Music"]}) == 3
    assert period["Maths"] != period["Physics"]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({}, None),
        ({"Physics": 1}, "the student Ada has two exams at once"),
        ({"Art": 1}, "the teacher Dr Noor has two exams at once"),
        ({"Music": 1}, "Gym is overfull in period 1"),
    ],
)
def test_the_check_finds_each_kind_of_fault(changes, fault):
    periods = {"Maths": 1, "Physics": 2, "Art": 2, "Music": 3} | changes
    sitting = read("timetable", manual_block("csv"))
    assert load_problem("timetable").check(sitting, Colours(periods, 1)) == fault


@pytest.mark.parametrize("spec", ["dsatur-tabu", "backtracking", "backtracking:inference=ac3"])
def test_seats_and_teachers_need_as_many_periods_as_brute_force_says(spec):
    for seed in range(8):
        rng = Random(seed)
        exams = [(rng.randint(2, 7), rng.choice("abcdef")) for _ in range(6)]
        least = next(
            count
            for count in range(1, 7)
            for periods in product(range(count), repeat=6)
            if len({(period, exams[at][1]) for at, period in enumerate(periods)}) == 6
            and all(
                sum(e[0] for e, p in zip(exams, periods, strict=True) if p == q) <= 10
                for q in periods
            )
        )
        rows = "".join(f"E{at},{size},{who}\n" for at, (size, who) in enumerate(exams))
        result = solved("timetable", f"exam,size,teacher\n{rows}", spec, capacity=10)
        assert (result["periods"], result["proved_least"]) == (least, True)


def test_tabu_search_alone_packs_a_hall_to_its_last_seat(monkeypatch):
    monkeypatch.setattr(searches, "_TABU", searches.Loop(loops.tabu, inf))
    sizes = [5, 5, 4, 4, 3, 3, 3, 3] * 2
    text = "exam,size\n" + "".join(f"E{at},{size}\n" for at, size in enumerate(sizes))
    problem, sitting = (
        load_problem("timetable", {"capacity": 10}),
        read("timetable", text, capacity=10),
    )
    search = searches.Searches(sitting.graph)
    assert search.latest.max() + 1 > 6
    assert list(search._tabu(6, Attempt(problem, sitting, 200, rng=Random(0)), 5000)) == []
    assert problem.check(sitting, Colours.of(sitting.graph, search.latest, 6)) is None
    assert search.latest.max() + 1 == 6


def test_a_room_without_a_capacity_holds_one_exam_at_a_time():
    text = "exam,room,size\nMaths,Gym,5\nArt,Gym,5\nMusic,,5"
    assert solved("timetable", text)["periods"] == 2
    assert solved("timetable", text, capacity=10)["periods"] == 1
    assert solved("timetable", text, periods=1)["status"] == "none"


def clashes(content, name=""):
    graph = read("timetable", content, name).graph
    return set(graph.names), {"-".join(sorted(graph.names[v] for v in e)) for e in graph.edges()}


@pytest.mark.parametrize(
    "content",
    [
        "0001 0002 \r\n\r\n0002 0003 0003\r\n0004\r\n",
        "\ufeffExams in June\n0001\t0002\n2\t0003\n0004",
        "0001,0002,\n0002,0003,\n0004,,",
        "s1 0001\ns1 0002\ns2 0002\ns2 0003\ns3 0004",
    ],
)
def test_a_stu_file_reads_the_same_however_it_was_saved(content):
    exams = {"0001", "0002", "0003", "0004"}
    assert clashes(content, "june.stu") == (exams, {"0001-0002", "0002-0003"})


@pytest.mark.parametrize(
    "content",
    [
        "student,exam\nAda,Maths\nAda,Fine Art\nBen,Music",
        "June exams;;\n\nCourse code;Course name;Student ID\nMaths;M;1\nFine Art;F;1\nMusic;U;2",
        "student,exam\nAda,Maths\nada ,Fine Art\nstudent,exam\nBen,Music\nTotal,3",
        'Student,Exams\nAda,"Maths, Fine Art"\nBen,Music\nCleo,',
        "name\texam 1\texam 2\nAda\tMaths\tFine Art\nBen\tMusic",
        "exam,students\nMaths,Ada;Cleo\nFine Art,Ada\nMusic,Ben",
        "exam,teacher,students\nMaths,Noor,30\nFine Art,Noor,25\nMusic,Ito,30",
        "student,Maths,Fine Art,Music\nAda,x,1,\nBen,0,,X",
        "Student 1,Maths\nStudent 1,Fine Art\nStudent 2,Music",
    ],
)
def test_enrolments_read_the_same_however_they_were_saved(content):
    assert clashes(content, "june.csv") == ({"Maths", "Fine Art", "Music"}, {"Fine Art-Maths"})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0001 0002\n0003 00x4\n0005", "line 2: '00x4' is not the number of an exam"),
        ("student,exam\nAda,Maths\nBen", "line 3: there is no exam"),
        ("exam,room,capacity\nArt,Gym,lots", "line 2: a capacity must be a whole number"),
        ("exam,room\nArt,Gym\nArt,Lab", "line 3: the room of Art is 'Lab' here, but 'Gym' above"),
        ("exam,room,capacity,size\nArt,Gym,9,10", "line 2: 'Art' needs 10 seats, but 'Gym' has 9"),
        ("student,exam\nAda,Art\nroom,capacity\nGym,9", "no exam has one"),
        ("student,choice\nAda,Art", "line 2: 'Art' is not a tick"),
        ("student,exam", "there are no exams"),
        (" ".join(map(str, range(10_001))), "line 1: the limit is 10,000 exams"),
        (" ".join(map(str, range(9_000))), "pairs of exams"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_enrolments_are_refused_with_their_line_and_cause(content, message):
    with pytest.raises(BadInput, match=message):
        read("timetable", content)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "exams", "periods"),
    [("hec-s-92", 81, 18), ("sta-f-83", 139, 13), ("yor-f-83", 181, 21)],
)
def test_public_timetables_fit_their_standard_periods(data, name, exams, periods):
    content = (data / f"timetabling/{name}.stu").read_text()
    period = solved("timetable", content, periods=periods)["assignment"]
    assert (len(period), max(period.values()) <= periods) == (exams, True)
    for taken in map(str.split, content.splitlines()):
        assert len({period[exam] for exam in taken}) == len(taken)


def test_a_timetable_of_a_real_size_is_drawn_whole_and_large_enough_to_read():
    students = (" ".join(f"{exam:04}" for exam in range(at, at + 20)) for at in range(1, 181, 20))
    scene = (
        load_problem("timetable").display(read("timetable", "\n".join(students), "a.stu")).scene()
    )
    sizes = [it.size for it in scene.shapes if isinstance(it, Text) and it.text.isdecimal()]
    assert len(sizes) == 180
    assert min(sizes) * min(1248 / scene.width, 600 / scene.height) >= 12
