"""People as points, from the ratings that each gave to a few of many items."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyground import BadInput, needs_extra
from plyground_plugins.solvers.data.kmeans.points import Labels, Matrix, Points
from plyground_plugins.solvers.data.sheet import Column, Sheet

#: An item's mean is drawn towards the overall one as if by this many more ratings.
_DOUBT = 3
_DIMENSIONS, _FAVOURITES = 10, 3
#: Words for the columns of user, item and rating.
_ROLES = (
    "user|viewer|person|customer|member|reader|reviewer|critic|rater|listener",
    "title|item|movie|film|product|book|song|track|game|show|album|isbn|asin",
    "rating|score|stars|grade|vote|mark",
)
#: Seconds from 1970 to 1990 and to 2100.
_EARLIEST, _LATEST = 6.3e8, 4.1e9


class Ratings(NamedTuple):
    """Three arrays with an entry for each rating, and the names that two of them index."""

    users: Labels
    items: Labels
    values: Matrix
    user_names: list[str]
    item_names: list[str]


@dataclass(frozen=True, eq=False)
class Tastes(Points):
    ratings: Ratings
    #: How far each rating is above its item's mean.
    leads: Matrix

    def describe(self, members: NDArray[np.bool_]) -> dict[str, Any]:
        ratings, theirs = self.ratings, members[self.ratings.users]
        items, size = ratings.items[theirs], len(ratings.item_names)
        counts = np.bincount(items, minlength=size)
        totals = np.bincount(items, ratings.values[theirs], size)
        leads = np.bincount(items, self.leads[theirs], size) / (counts + _DOUBT)

        def furthest(sign: int) -> dict[str, float]:
            order = np.argsort(-sign * leads.round(9), kind="stable")[:_FAVOURITES]
            found = (item for item in order if sign * leads[item] > 1e-9)
            return {ratings.item_names[i]: float(totals[i] / counts[i]) for i in found}

        opinions = {"likes": furthest(1), "dislikes": furthest(-1)}
        words = [
            f"{verb} {', '.join(f'{item} ({mean:.1f})' for item, mean in means.items())}"
            for verb, means in opinions.items()
            if means
        ]
        return {"description": "; ".join(words) or "rates as everyone does", **opinions}


def long_columns(sheet: Sheet, insist: bool) -> list[Column] | None:
    """The user, item and rating columns, if the table has a row for each rating."""
    if named := _named(sheet, r"(?:(?:book|movie|film|user)[ _-])?({})s?[ _.-]?(id|name|title)?"):
        if insist or len(named[0].levels[1]) < len(named[0].levels[0]):
            return named
        return None
    # Names such as `Customer age` and `Products bought` prove nothing by themselves.
    if (named := _named(sheet, ".*({}).*")) and (insist or _is_keyed(*named[:2])):
        return named
    if not 3 <= len(sheet.columns) <= 4 and not insist:
        return None
    if len(sheet.columns) < 3:
        raise BadInput("a long table has three columns: user, item and rating")
    user, item, rating, *rest = sheet.columns
    if not insist and not (rating.is_numeric and _is_keyed(user, item)):
        return None
    if not insist and user.is_numeric and item.is_numeric and not any(map(_is_time, rest)):
        raise BadInput(
            "the rows could be points, or each a user, an item and a rating; say which with"
            " -o layout=wide or -o layout=long"
        )
    return [user, item, rating]


def _named(sheet: Sheet, form: str) -> list[Column] | None:
    """A column for each role, whose name has one of its words. Titles say more than ids."""
    users, items, ratings = (
        [each for each in sheet.columns if re.fullmatch(form.format(role), each.name, re.I)]
        for role in _ROLES
    )
    rating = next((each for each in ratings if each.is_numeric), None)
    user = next((each for each in users if each is not rating), None)
    items = [each for each in items if each not in (user, rating)]
    if not (user and items and rating):
        return None
    count = len(items[0].levels[1])
    titles = (each for each in items if not each.is_numeric and len(each.levels[1]) == count)
    return [user, next(titles, items[0]), rating]


def _is_time(column: Column) -> bool:
    """Whether it holds Unix times, in seconds or milliseconds, as MovieLens's files do."""
    return all(
        cell.isdecimal() and len(cell) < 14 and _EARLIEST < int(cell[:10]) < _LATEST
        for cell in map(str.strip, column.sample)
    )


def _is_keyed(user: Column, item: Column) -> bool:
    """Whether each column repeats itself while the pairs hardly do, as only ids would."""
    if any("." in cell for each in (user, item) if each.is_numeric for cell in each.sample):
        return False
    (users, user_names), (items, item_names) = user.levels, item.levels
    if 2 * max(len(user_names), len(item_names)) > len(users):
        return False
    return len(np.unique(users * (len(item_names) + 1) + items)) >= 0.95 * len(users)


def from_long(sheet: Sheet, user: Column, item: Column, rating: Column) -> Ratings:
    (users, user_names), (items, item_names) = sheet.categories(user), sheet.categories(item)
    sheet.drop(users < 0, f"no value in {user.name!r}")
    sheet.drop(items < 0, f"no value in {item.name!r}")
    sheet.require(rating)
    rows = np.flatnonzero(sheet.kept)[::-1]
    latest = rows[np.unique(users[rows] * len(item_names) + items[rows], return_index=True)[1]]
    superseded = sheet.kept.copy()
    superseded[latest] = False
    sheet.drop(superseded, "the same user rates the same item again further down")
    sheet.require_rows(2)
    if np.abs(sheet.values(rating)[sheet.kept]).max() > 1e100:
        raise BadInput("a number above 1e100 is too large to be squared and summed")
    kept = sheet.kept
    present, users = np.unique(users[kept], return_inverse=True)
    names = [user_names[code] for code in present]
    sheet.notes.append(
        f"{user.name!r} is the user, {item.name!r} the item and {rating.name!r} the rating"
    )
    return Ratings(users, items[kept], sheet.values(rating)[kept], names, item_names)


def from_wide(values: Matrix, user_names: list[str], item_names: list[str]) -> Ratings:
    users, items = np.nonzero(~np.isnan(values))
    return Ratings(users, items, values[users, items], user_names, item_names)


def tastes(ratings: Ratings, sheet: Sheet) -> Tastes:
    """A gap counts as no opinion, and it is the direction of a person's opinions that matters.

    Otherwise the clusters would tell only who has rated much, and who little.
    """
    with needs_extra("data"):
        from scipy.sparse import csr_matrix
        from sklearn.preprocessing import normalize
        from sklearn.utils.extmath import randomized_svd

    users, items, values = ratings[:3]
    size, overall = len(ratings.item_names), values.mean()
    means = (np.bincount(items, values, size) + _DOUBT * overall) / (
        np.bincount(items, minlength=size) + _DOUBT
    )
    leads = values - means[items]
    opinions = normalize(csr_matrix((leads, (users, items)), (len(ratings.user_names), size)))
    left, strengths, _ = randomized_svd(opinions, min(_DIMENSIONS, *opinions.shape), random_state=0)
    at = left * strengths
    axes = [f"taste {number}" for number in range(1, at.shape[1] + 1)]
    sheet.notes.append(
        f"read as {len(values):,} ratings of {size:,} items by {len(at):,} users, whom the"
        " clusters group"
    )
    return Tastes(at, ratings.user_names, axes, sheet.left_out, sheet.notes, ratings, leads)
