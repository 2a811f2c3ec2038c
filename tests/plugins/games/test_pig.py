from random import Random

import pytest

from plyground import CHANCE, BadInput, Playthrough, Turn, load_agent, load_game
from plyground.testing import check_agent, check_game
from plyground_plugins.games.pig import Pig
from plyground_plugins.games.pig.estimate import chance_to_win
from plyground_plugins.games.pig.optimal import prospects, winning_chances
from plyground_plugins.games.pig.table import Table
from tests.plugins.agents.turns import turn_after


def asked(spec, table):
    game = Pig(seats=len(table.banked))
    turn = Turn(game, table.turn, game.view(table, table.turn), game.moves(table, table.turn))
    return load_agent(spec, game).choose(turn)


def test_holding_banks_the_stake_and_a_one_loses_it():
    assert turn_after(Pig(), "roll 6 roll 2 hold").state == Table((8, 0), turn=1)
    assert turn_after(Pig(), "roll 6 roll 1").state == Table((0, 0), turn=1, die=1)


def test_a_stake_that_reaches_the_goal_must_be_held_and_wins():
    game, table = Pig(), Table((94, 99), stake=6)
    assert game.moves(table, 0) == ("hold",)
    end = game.play(table, 0, "hold")
    assert (game.movers(end), game.scores(end)) == ((), [100, 99])


@pytest.mark.parametrize("seats", [1, 7, 2.5])
def test_a_wrong_seat_count_is_told_what_is_allowed(seats):
    with pytest.raises(BadInput, match="'seats' must be a whole number from 2 to 6"):
        load_game("pig", {"seats": seats})


def test_a_mover_who_leaves_is_passed_over_from_then_on():
    game = Pig(seats=3)
    table = game.forfeit(Table((0, 50, 0), turn=1, stake=9), 1)
    assert (game.movers(table), table.stake) == ((2,), 0)
    assert game.movers(game.play(game.play(table, 2, "hold"), 0, "hold")) == (2,)


def test_a_bystander_who_leaves_does_not_disturb_the_turn():
    game = Pig(seats=3)
    table = game.forfeit(Table((0, 0, 0), stake=9), 1)
    assert (game.movers(table), table.stake) == ((0,), 9)
    assert game.movers(game.play(game.play(table, 0, "roll"), CHANCE, "1")) == (2,)


def test_the_last_one_left_wins_and_the_first_to_leave_ranks_last():
    game = Pig(seats=3)
    table = game.forfeit(game.forfeit(Table((90, 0, 40)), 0), 2)
    assert (game.movers(table), game.scores(table)) == ((), [-2, 0, -1])
    assert "Player 2 is the last one left" in game.text(game.view(table, None), ())


@pytest.mark.parametrize("seats", [3, 6])
def test_larger_tables_keep_the_contract(seats):
    check_game(Pig(seats=seats), playouts=3)


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize("level", range(1, 9))
def test_every_level_plays_at_any_table(seats, level):
    check_agent(f"best:level={level},time=0.005", Pig(seats=seats), plies=30)


def test_the_first_player_wins_53_06_percent_of_perfect_games():
    assert prospects(Pig().start())["roll"] == pytest.approx(0.5306, abs=5e-5)


def test_the_solved_chances_are_a_fixed_point_of_the_rules():
    game, rng, chance = Pig(), Random(1), winning_chances()

    def worth(table):
        if not game.movers(table):
            return float(table.banked[0] >= 100)
        if table.rolling:
            return sum(p * worth(game.play(table, CHANCE, f)) for f, p in game.odds(table).items())
        mover = chance[table.stake, table.banked[table.turn], table.banked[1 - table.turn]]
        return 1 - mover if table.turn else mover

    for _ in range(500):
        own = rng.randrange(100)
        table = Table((own, rng.randrange(100)), stake=rng.randrange(106 - own))
        after = {move: worth(game.play(table, 0, move)) for move in game.moves(table, 0)}
        assert prospects(table) == pytest.approx(after)
        assert worth(table) == pytest.approx(max(after.values()), abs=1e-7)


def test_optimal_shows_the_chance_after_each_move():
    choice = asked("optimal", Pig().start())
    assert (choice.move, choice.thought.note) == ("roll", "chance to win: roll 53.06%, hold 46.94%")


@pytest.mark.parametrize("spec", ["optimal", "expectimax:depth=4"])
def test_a_good_player_holds_a_fair_stake_unless_the_rival_is_about_to_win(spec):
    assert asked(spec, Table((0, 0), stake=10)).move == "roll"
    assert asked(spec, Table((0, 0), stake=30)).move == "hold"
    assert asked(spec, Table((0, 99), stake=30)).move == "roll"


def test_optimal_refuses_a_larger_table():
    with pytest.raises(BadInput, match="only Pig for two"):
        load_agent("optimal", Pig(seats=3))


def test_estimated_chances_sum_to_one_and_leave_out_leavers():
    table = Table((10, 80, 30, 55), turn=2, stake=7, rolling=True, out=(1,))
    chances = [chance_to_win(table, seat) for seat in range(4)]
    assert sum(chances) == pytest.approx(1)
    assert 0 == chances[1] < chances[0] < chances[2] < chances[3]


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.slow
def test_a_high_level_beats_a_low_one(seats):
    game, wins = Pig(seats=seats), 0
    for seed in range(30):
        agents = [load_agent(f"best:level={7 if s == 1 else 1}", game) for s in range(seats)]
        wins += Playthrough(game).finish(agents, Random(seed))[1] >= 100
    assert wins >= 21
