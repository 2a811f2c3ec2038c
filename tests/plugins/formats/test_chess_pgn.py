import io
from functools import partial
from random import Random

import chess.pgn
import pytest
from msgspec.structs import replace

from plyground import BadInput, Played, Player, Result, Source, load_game
from plyground_clients.archive.formats import readers, recognise
from tests.plugins.formats import files
from tests.plugins.formats.files import moves, names

(PGN,) = load_game("chess").formats()
read, one = partial(files.read, PGN), partial(files.one, PGN)
ANNOTATED = """\
% exported by hand
[Event "Casual"]
[White "Zoë"]
[Black "Müller, J."]
[Result "1-0"]
[TimeControl "300+2"]

{Before the game} 1. e4 {[%clk 0:05:00] best
by test} e5!? $14 { [%eval 0.2] [%clk 0:04:58.5] } (1... c5 {a ) here} 2. Nf3 (2. c3)) 2.Qh5 ; eh?
2... Nc6 3. Bc4 +- Nf6?? 4. Qxf7# {[%emt 0:00:07]} 1-0
"""


def test_comments_and_clocks_are_kept_and_variations_left_out():
    record = one(ANNOTATED)
    assert moves(record) == ["e2e4", "e7e5", "d1h5", "b8c6", "f1c4", "g8f6", "h5f7"]
    assert (names(record), record.result) == (["Zoë", "Müller, J."], Result((1, 0), "rules"))
    assert [played.ms for played in record.moves] == [2000, 3500, 0, 0, 0, 0, 7000]
    assert record.moves[0].thought == {"note": "best by test"}
    assert (record.clock, record.clocks) == ((300, 2), (300_000, 298_500))
    assert one(PGN.write(record)).moves == record.moves


@pytest.mark.parametrize(
    "line",
    [
        "1.e4 d5 2.e5 f5 3.exf6 e.p. Nxf6 4.Nf3 e6 5.Be2 Be7 6.0-0 0-0 ½–½",
        "1 e2-e4 d7-d5 2 e4-e5 f7-f5 3 e5xf6ep Ng8:f6 4 Ng1-f3 e6 5 Be2 Be7 6 o-o O–O 1/2 - 1/2",
        "e2e4 d7d5 e4e5 f7f5 e5f6 g8f6 g1f3 e7e6 f1e2 f8e7 e1g1 e8g8 1/2-1/2",
        "1. e4 d5 2. e5 f5 3. exf6 ♞xf6 4. ♘f3 N e6 = 5. ♗e2 ♝e7 6. O-O O-O 1/2-1/2",
    ],
)
def test_moves_are_read_as_people_write_them(line):
    record = one(line)
    assert " ".join(moves(record)) == "e2e4 d7d5 e4e5 f7f5 e5f6 g8f6 g1f3 e7e6 f1e2 f8e7 e1g1 e8g8"
    assert record.result.scores == (0.5, 0.5)


def test_a_set_up_game_keeps_its_move_numbers():
    record = one('[FEN "k7/8/8/8/8/8/6p1/K7 b - - 0 41"]\n41... g1=Q+ 42. Ka2 *')
    assert (moves(record), record.moves[0].seat, record.result) == (["g2g1q", "a1a2"], 1, None)
    assert "41... g1=Q+ 42. Ka2 *" in PGN.write(record)
    assert one(PGN.write(record)) == record


def test_a_game_stops_at_a_null_move_and_keeps_the_rest_in_a_tag():
    record = one('[Result "1-0"]\n1. e4 -- 2. d4 Nf6 1-0')
    assert (moves(record), record.tags) == (["e2e4"], {"Unplayed": "-- d4 Nf6"})


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        ("1. e4 e5 2. Ke3 *", "White's move 2, 'Ke3', is illegal"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2 *", "ambiguous"),
        ("1. e4 Sf6 *", "Black's move 1, 'Sf6', is not a move"),
        ("1. f3 e5 2. g4 Qh4# 3. a3 *", "after the end"),
        ('[Variant "Chess960"]\n1. e4 *', "the variant 'Chess960', not chess"),
        ('[FEN "8/8 w"]\n1. e4 *', "its FEN tag is wrong"),
    ],
)
def test_a_bad_game_is_skipped_with_the_reason_and_spoils_no_other(game, reason):
    bad, good = read(f'[Event "Bad"]\n{game}\n\n{ANNOTATED}')
    assert reason in bad.reason
    assert good == one(ANNOTATED)


def test_python_chess_reads_what_is_written():
    rng, record = Random(1), one(ANNOTATED)
    notes = [" ".join(rng.choices(["%", "}", "[Event", '"', "a" * 30, "\n"], k=20)) for _ in "1234"]
    played = [replace(p, thought={"note": n}) for p, n in zip(record.moves, notes, strict=False)]
    text = PGN.write(replace(record, moves=tuple(played), result=Result((0, 1), "timeout")))
    game = chess.pgn.read_game(io.StringIO(text))
    assert [move.uci() for move in game.mainline_moves()] == moves(record)[:4]
    assert [node.clock() for node in game.mainline()] == [300, 298.5, 302, 300.5]
    assert not game.errors
    tags = [line[1:].split()[0] for line in text.splitlines()[:7]]
    assert tags == ["Event", "Site", "Date", "Round", "White", "Black", "Result"]
    assert one(text).result == Result((0, 1), "timeout")


def test_a_record_with_an_illegal_move_is_refused():
    record = replace(one("1. e4 *"), moves=(Played(0, "e2e5"),), players=(Player("a"),) * 2)
    with pytest.raises(BadInput, match="not a legal move"):
        PGN.write(record)


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("1. e4 e5 *", "chess"),
        ("1. c4 e5 *", "chess"),
        ("1. c4 c5 2. Nf3 *", "chess"),
        ("*", "chess"),
        ("1. c4 c3 *", "othello"),
        ("1. F5 D6 2. C3 D3 *", "othello"),
        ('[Result "40-24"]\n40-24', "othello"),
    ],
)
def test_chess_is_told_from_othello(game, name):
    source = Source(f'[White "a"]\n[Black "b"]\n{game}\n'.encode(), "games.pgn")
    assert recognise(source, readers(None, None)).game_name == name


def test_a_game_that_could_be_either_asks_which():
    with pytest.raises(BadInput, match="add --game"):
        recognise(Source(b'[White "a"]\n1. c4 c5 *', "games.pgn"), readers(None, None))


def test_public_files_are_read_as_python_chess_reads_them_and_survive_export(data):
    paths = sorted((data / "chess").glob("*.pgn"))
    assert paths
    for file in paths:
        source = Source(file.read_bytes(), file.name)
        assert recognise(source, readers(None, None)).game_name == "chess"
        theirs = io.StringIO(source.text)
        for record in PGN.read(source, lambda name: None):
            game = chess.pgn.read_game(theirs)
            line = " ".join(move.uci() for move in game.mainline_moves())
            assert moves(record) == line.partition("0000")[0].split()
            assert (record.result and record.result.scores) == PGN.read_scores(
                game.headers["Result"]
            )
            assert one(PGN.write(record)) == record
        assert chess.pgn.read_game(theirs) is None


def test_a_game_that_both_sides_lost_is_not_written_as_a_draw():
    record = replace(one("1. e4 *"), result=Result((0, 0), "abandoned"))
    assert one(PGN.write(record)).result is None
