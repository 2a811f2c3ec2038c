"""Values on which SQLite and PostgreSQL would differ, left to themselves."""

import random

import pytest
import sqlalchemy as sa
from hypothesis import example, given, settings
from hypothesis import strategies as st

from plyground_server.storage import rows, schema
from plyground_server.storage.database import reading
from tests.server.rig import A_WIN, play
from tests.server.test_search import admit, packed, record

AWKWARD = ["\1\1", "100%", "%s %(x)s ?", "it's \\", "\U0001f600", "NULL", '{"a",b}']


@pytest.fixture
def operator(rig):
    return rig.client(operator=rig.server.operator_token)


def test_any_text_comes_back_as_it_was_and_sorts_by_code_point(rig):
    postings = schema.postings.c

    @settings(max_examples=25, derandomize=True, deadline=None)
    @given(st.sets(st.text("\0\1\2aB_ é\uffff\U0001f600%", max_size=4)))
    @example({"a\0b", *AWKWARD})
    def check(texts):
        with rig.engine.connect() as connection, connection.begin() as transaction:
            rows.insert(connection, schema.postings, [(text, "", 0) for text in texts])
            everything = sa.select(postings.subject).order_by(postings.subject)
            assert connection.scalars(everything).all() == sorted(texts)
            for text in texts:
                assert connection.scalars(everything.where(postings.subject == text)).all() == [
                    text
                ]
            transaction.rollback()

    check()


def test_every_text_column_sorts_by_code_point(rig):
    with reading(rig.engine) as connection:
        tables = sa.inspect(connection).get_multi_columns(filter_names=list(schema.metadata.tables))
    kinds = [column["type"] for columns in tables.values() for column in columns]
    collations = {kind.collation for kind in kinds if isinstance(kind, sa.String)}
    assert collations == {"C" if rig.engine.name == "postgresql" else None}


def test_awkward_text_is_stored_or_not_found_and_never_an_outage(rig, ann):
    for text in AWKWARD:
        bot = rig.client(agent=text)
        match = bot.ask("create", game="tictactoe", key=text)["match"]
        ann.ask("join", match=match)
        play(match, [bot, ann], A_WIN)
        assert bot.ask("create", game="tictactoe", key=text)["match"] == match
        assert ann.ask("history", limit=1)["matches"][0]["seats"][0]["agent"] == text
        assert ann.ask("history", player=text, opponent="ann")["matches"] == []
        assert ann.ask("ledger", player=text, game=text)["entries"] == []
        assert ann.refused("record", match=text) == "not_found"
        assert ann.refused("standings", tournament=text) == "not_found"
    assert rig.stranger().refused("hello", v=1, name="a\0b") == "bad_request"


def test_an_import_may_hold_any_text_but_half_a_surrogate(operator):
    rng = random.Random(0)
    # Each of these folds to several characters, in an order that does not compress.
    swelling = [chr(code) for code in range(0x3300, 0x3358)] + ["\ufdfa"]
    names = ["".join(rng.choices(swelling, k=200)) for _ in range(2)]
    admitted = admit(operator, record(*names, match="\0", tags={"\0": "\0"}), record("%", "\1"))
    assert [each["added"] for each in admitted] == [True, True]
    for player, opponent in (names, ("\1", "%")):
        assert len(operator.ask("history", player=player, opponent=opponent)["matches"]) == 1
    assert operator.ask("record", match=admitted[0]["match"])["origin"]["tags"] == {"\0": "\0"}
    assert operator.refused("import", data=packed(record("\ud800", "B"))) == "bad_request"
    assert operator.refused("import", data=packed([record(), 7**4000])) == "bad_request"


def test_an_imported_name_with_a_tab_is_not_taken_for_two_players(operator):
    admit(operator, record("ann\tbob", "cat"))
    assert operator.ask("history", player="ann", opponent="bob")["matches"] == []
    assert len(operator.ask("history", player="Ann\tBob", opponent="cat")["matches"]) == 1


def test_the_largest_numbers_that_a_request_may_hold_overflow_nothing(rig, operator, ann, bob):
    most = 2**53
    play(rig.start(ann, bob, rated=True), [ann, bob], A_WIN)
    extreme = {"scores": [1.7e308, -5e-324], "reason": "recorded"}
    admit(operator, record(ended=-8e9, result=extreme))
    page = ann.ask("history", limit=most, before=most, since=-1e12, until=1e12)
    assert [match["result"]["scores"] for match in page["matches"]] == [[1, 0], extreme["scores"]]
    assert ann.ask("history", before=-most)["matches"] == []
    ledger = ann.ask("ledger", player="ann", game="tictactoe", limit=most, before=most)
    assert len(ledger["entries"]) == 1
    assert len(ann.ask("ratings", game="tictactoe", limit=most)["ratings"]) == 2
    assert ann.ask("tournaments", limit=most, before=most)["tournaments"] == []
