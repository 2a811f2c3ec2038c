from contextlib import closing
from random import Random

import chess
import pytest

from plyground import BadInput, Playthrough, Sprite, ask, load_agent, load_game
from plyground.testing import check_game
from plyground_clients.analysis.moves import play_written
from plyground_clients.analysis.perft import count_leaves
from plyground_clients.analysis.suite import read_suite

GAME, ENDLESS = load_game("chess"), load_game("chess", {"auto_draw": False})
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
#: The Chess Programming Wiki's six positions, with their counts from depth 1.
PERFT = {
    chess.STARTING_FEN: (20, 400, 8902, 197_281),
    KIWIPETE: (48, 2039, 97_862),
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1": (14, 191, 2812, 43_238, 674_624),
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1": (6, 264, 9467, 422_333),
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8": (44, 1486, 62_379),
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10": (46, 2079, 89_890),
}
SHUFFLE = "Nf3 Nf6 Ng1 Ng8"


def after(moves="", position=None, game=GAME):
    line = Playthrough(game, position)
    play_written(line, moves.split())
    return line


def scene_of(line):
    legal = GAME.moves(line.state, line.movers[0]) if line.movers else ()
    return GAME.scene(GAME.view(line.state, 0), legal)


@pytest.mark.parametrize("deepest", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("position", "counts"), PERFT.items())
def test_perft_gives_the_published_counts(position, counts, deepest):
    depth = len(counts) if deepest else 2
    assert count_leaves(GAME, GAME.read_position(position), depth) == counts[depth - 1]


@pytest.mark.slow
def test_whole_games_keep_the_contract():
    check_game(GAME, playouts=2)
    check_game(ENDLESS, playouts=1, position=KIWIPETE, plies=150)


@pytest.mark.parametrize("seed", range(3))
def test_states_agree_with_a_board_that_has_the_whole_game(seed):
    rng, board, state = Random(seed), chess.Board(KIWIPETE), GAME.read_position(KIWIPETE)
    while movers := GAME.movers(state):
        assert not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves())
        legal = GAME.moves(state, *movers)
        back = len(board.move_stack) > 1 and board.move_stack[-2].uci()
        undo = back and back[2:4] + back[:2]
        move = undo if undo in legal and rng.random() < 0.3 else rng.choice(legal)
        state = GAME.play(state, *movers, move)
        board.push_uci(move)
        assert GAME.write_position(state) == board.fen()
        assert {*state.pieces} - {64} == board.piece_map().keys()
    assert board.is_game_over() or board.is_repetition() or board.is_fifty_moves()


@pytest.mark.parametrize(
    ("position", "moves", "scores", "caption"),
    [
        (None, "f3 e5 g4 Qh4", (0, 1), "Checkmate"),
        ("k7/8/8/8/8/8/8/KQ6 w - - 0 1", "Qb6", (0.5, 0.5), "Stalemate"),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh8", (1, 0), "Checkmate"),
        ("k7/8/1K6/8/8/8/8/7R w - - 99 80", "Rh7", (0.5, 0.5), "Drawn by the fifty-move rule"),
        ("k7/8/8/8/8/8/r7/KB6 w - - 0 1", "Kxa2", (0.5, 0.5), "Drawn by insufficient material"),
        (None, f"{SHUFFLE} {SHUFFLE}", (0.5, 0.5), "Drawn by threefold repetition"),
    ],
)
def test_each_way_to_end(position, moves, scores, caption):
    line = after(moves, position)
    assert (line.movers, GAME.scores(line.state), scene_of(line).caption) == ((), scores, caption)
    assert bool(after(moves, position, ENDLESS).movers) == caption.startswith("Drawn")


def test_a_lost_right_to_castle_makes_a_position_a_new_one():
    assert after("Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 Ng1 Ng8").state.occurrences == 1
    assert after(f"e4 e5 {SHUFFLE}").state.occurrences == 2  # no pawn could take en passant


def test_an_agent_sees_from_its_view_that_a_move_would_repeat():
    turn = after(f"{SHUFFLE} Nf3 Nf6 Ng1").turn(1, Random(0))
    assert turn.view["occurrences"] == 2
    assert not GAME.movers(GAME.play(turn.state, 1, "f6g8"))


def test_the_past_that_a_state_keeps_is_bounded():
    state = after("g1f3 g8f6 f3g1 f6g8 " * 40, game=ENDLESS).state
    assert len(state.earlier) == 100
    assert ENDLESS.sample(ENDLESS.view(state, 0)) == state


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ("", "eight ranks"),
        ("k7/8/8/8/8/8/8/K7", "side to move"),
        ("k7/8/8/8/8/8/8/K6 w", "rank 1 has 7 squares"),
        ("k7/8/8/8/8/8/8/K6X w", "'X' on rank 1"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "quiet plies"),
        ("8/8/8/8/8/8/8/K7 w", "Black must have one king, not 0"),
        ("k7/8/8/8/8/8/8/K6P w", "pawn cannot stand on h1"),
        ("k7/8/8/8/8/P7/PPPPPPPP/K7 w", "9 pawns"),
        ("k7/8/8/8/8/8/PPPPPPPP/KQQ5 w", "more pieces than"),
        ("k7/8/8/8/8/8/8/4K3 w K -", "king on e1 and a rook on h1"),
        ("k7/8/8/8/8/8/8/K7 w - e6", "en passant"),
        ("k7/8/8/8/8/8/8/R3K3 w", "Black is in check, but White is to move"),
        ("k7/2N5/1N6/8/8/8/8/R3K3 b", "no move can have put Black in check"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(position, message):
    with pytest.raises(BadInput, match=message):
        GAME.read_position(position)


def test_a_line_of_epd_is_a_position_and_a_question():
    line = 'k7/8/1K6/8/8/8/8/7R w - - bm Rh8#; id "mate";'
    assert GAME.write_position(GAME.read_position(line)) == "k7/8/1K6/8/8/8/8/7R w - - 0 1"
    assert read_suite(GAME, line)[0].best == ("h1h8",)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *[(castle, "e1g1") for castle in ("O-O", "0-0", "o-o", "e1-g1")],
        *[(knight, "e5f7") for knight in ("Nxf7", "Nf7", "nxf7!?", "NXF7", "Nef7", "Ne5xf7")],
        ("O-O-O", "e1c1"),
        ("dxe6", "d5e6"),
        ("G4", "g2g4"),
    ],
)
def test_people_may_type_algebraic_notation(typed, move):
    assert after(typed, KIWIPETE).steps[0].move == move


def test_case_tells_a_bishop_from_a_pawn_and_a_doubt_is_refused():
    position = "7k/4P3/8/8/8/2n5/1P1B4/1N2KN2 w - - 0 1"
    meant = {"bxc3": "b2c3", "Bxc3": "d2c3", "b1-c3": "b1c3", "e8=N": "e7e8n", "e8Q+": "e7e8q"}
    assert {typed: after(typed, position).steps[0].move for typed in meant} == meant
    with pytest.raises(BadInput, match="ambiguous: it could be Nfd2 or Nbd2"):
        after("d4 d5 Nf3 Nf6 Nd2")
    with pytest.raises(BadInput, match="not a legal move"):
        after("Bxc3", position.replace("1P1B4", "1P6"))


@pytest.mark.parametrize(
    ("position", "move", "slid", "taken"),
    [
        (KIWIPETE, "O-O-O", {"K", "R"}, set()),
        ("k7/8/8/3pP3/8/8/8/K7 w - d6 0 2", "exd6", {"P"}, {"p"}),
        ("k6r/6P1/8/8/8/8/8/K7 w - - 0 1", "gxh8=Q", {"Q"}, {"r"}),
    ],
)
def test_pieces_keep_their_ids_so_that_clients_can_animate_them(position, move, slid, taken):
    old, new = (
        {s.id: s for s in scene_of(after(moves, position)).shapes if isinstance(s, Sprite)}
        for moves in ("", move)
    )
    assert {sprite.art for key, sprite in new.items() if sprite != old[key]} == slid
    assert {old[key].art for key in old.keys() - new.keys()} == taken


def test_the_evaluation_is_the_same_for_both_colours():
    for position in PERFT:
        own, mirrored = map(GAME.read_position, (position, chess.Board(position).mirror().fen()))
        assert GAME.evaluate(own, 0) == GAME.evaluate(mirrored, 1) == -GAME.evaluate(own, 1)


@pytest.mark.parametrize("spec", ["greedy", "alphabeta:depth=2", "mcts:simulations=60"])
def test_general_agents_take_what_is_free_and_leave_what_is_guarded(spec):
    def choice(moves):
        line = after(moves)
        with closing(load_agent(spec, GAME)) as agent:
            return ask(agent, line.turn(line.movers[0], Random(1))).move

    assert choice("e4 e5 Nf3 Qh4") == "f3h4"
    assert choice("f3 e5 g4") == "d8h4"
    assert choice("e4 e5 Qh5 Nc6") not in ("h5e5", "h5f7", "h5h7")
