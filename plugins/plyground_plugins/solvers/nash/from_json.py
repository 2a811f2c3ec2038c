"""Reads a matrix game from JSON: `{"row": [[3, 0], [5, 1]], "column": [[3, 5], [0, 1]]}`."""

import json
from fractions import Fraction

from plyground import BadInput
from plyground._bundled import brief
from plyground_plugins.solvers.nash.cells import number
from plyground_plugins.solvers.nash.payoffs import Matrix, Payoffs

_SHAPE = 'write {"row": MATRIX, "column": MATRIX}, where a matrix is like [[3, 0], [5, 1]]'


def read_json(text: str) -> Payoffs:
    try:
        # Numbers stay as they are written, so that 0.1 is exactly a tenth.
        data = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"{where}: this is not JSON ({error.msg}); {_SHAPE}") from None
    except RecursionError:
        raise BadInput(f"the JSON is nested too deeply; {_SHAPE}") from None
    fields = {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {}
    row, column = (_matrix(name, fields.get(name)) for name in ("row", "column"))
    sizes = [f"{len(matrix)} by {len(matrix[0])}" for matrix in (row, column)]
    if sizes[0] != sizes[1]:
        raise BadInput(f"'column' must be {sizes[0]}, as 'row' is, not {sizes[1]}")
    return Payoffs(row, column)


def _matrix(name: str, lines: object) -> Matrix:
    if not (isinstance(lines, list) and lines and all(isinstance(x, list) and x for x in lines)):
        fault = "is missing" if lines is None else "must be a list of lists of numbers, none empty"
        raise BadInput(f"{name!r} {fault}; {_SHAPE}")
    for at, line in enumerate(lines):
        if len(line) != len(lines[0]):
            raise BadInput(
                f"{name}[{at}] must be as long as {name}[0]: {len(lines[0])}, not {len(line)}"
            )
    return tuple(
        tuple(_payoff(f"{name}[{i}][{j}]", value) for j, value in enumerate(line))
        for i, line in enumerate(lines)
    )


def _payoff(where: str, value: object) -> Fraction:
    written = value if isinstance(value, str) else json.dumps(value)
    if "," in written or (payoff := number(written)) is None:
        allowed = 'a number of at most 20 digits, or a fraction such as "1/3"'
        raise BadInput(f"{where} must be {allowed}, not {brief(written)}")
    return payoff
