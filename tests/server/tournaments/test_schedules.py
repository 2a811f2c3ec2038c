from collections import Counter
from itertools import combinations
from random import Random

import pytest

from plyground_server.tournament import schedules
from plyground_server.tournament.swiss import Contender, swiss_round


@pytest.mark.parametrize("size", range(2, 22))
def test_a_round_robin_meets_everyone_once_with_the_seats_evened_out(size):
    rounds = schedules.round_robin(range(size), 2)
    tables = [table for each in rounds for table in each]
    assert sorted(map(sorted, tables)) == [list(pair) for pair in combinations(range(size), 2)]
    assert len(rounds) == size - 1 + size % 2
    assert len(tables) == schedules.pairings(size, 0, 2)
    for each in rounds:
        assert max(Counter(player for table in each for player in table).values()) == 1
    for player in range(size):
        seats = "".join(str(table.index(player)) for table in tables if player in table)
        assert abs(seats.count("0") - seats.count("1")) <= 1
        assert "000" not in seats and "111" not in seats


@pytest.mark.parametrize(("challengers", "rest", "seats"), [(1, 5, 2), (30, 3, 2), (2, 4, 3)])
def test_in_a_gauntlet_challengers_meet_the_rest_and_not_each_other(challengers, rest, seats):
    field = range(challengers + rest)
    rounds = schedules.gauntlet(field[:challengers], field[challengers:], seats)
    tables = [tuple(sorted(table)) for each in rounds for table in each]
    assert len(set(tables)) == len(tables) == schedules.pairings(len(field), challengers, seats)
    assert all(table[0] < challengers <= table[1] for table in tables)


def play_swiss(size, rounds, seed, seats=2):
    rng, field = Random(seed), [Contender(account, 0) for account in range(size)]
    for _ in range(rounds):
        tables = swiss_round(sorted(field, key=lambda each: -each.score), seats)
        assert sorted(account for table in tables for account in table) == list(range(size))
        yield field, tables
        for table in tables:
            field[rng.choice([*table, min(table)])].score += 1
            field[table[0]].byes += len(table) < seats
            for seat, account in enumerate(table if len(table) == seats else ()):
                field[account].seats.append(seat)
                field[account].met.update(set(table) - {account})


def test_the_first_swiss_round_sets_the_upper_half_against_the_lower():
    ((_, tables),) = play_swiss(9, 1, 0)
    assert tables == ((0, 4), (5, 1), (2, 6), (7, 3), (8,))


@pytest.mark.parametrize(("size", "rounds"), [(6, 3), (7, 4), (12, 6), (31, 7), (200, 9)])
def test_in_a_swiss_nobody_meets_twice_rests_twice_or_keeps_one_seat(size, rounds):
    for seed in range(2 if size > 50 else 20):
        *_, (field, _) = play_swiss(size, rounds, seed)
        for each in field:
            assert max(each.met.values()) == 1 and each.byes <= 1
            assert abs(each.seats.count(0) - each.seats.count(1)) <= 2


def test_a_swiss_pairs_like_scores():
    gaps = [
        abs(field[a].score - field[b].score)
        for field, tables in play_swiss(64, 6, 0)
        for a, b in tables
    ]
    assert max(gaps) <= 2 and gaps.count(0) > 0.85 * len(gaps)


@pytest.mark.parametrize(("size", "seats"), [(2, 2), (5, 2), (14, 2), (7, 3), (3, 1)])
def test_a_swiss_with_more_rounds_than_opponents_still_seats_everyone(size, seats):
    *_, (field, _) = play_swiss(size, 2 * size, 0, seats)
    byes = [each.byes for each in field]
    assert max(byes) - min(byes) <= 1
