"""What the problems that read a table have in common."""

from typing import Literal, TypeVar

from plyground import BadInput, Problem, Source, option
from plyground_plugins.solvers.data.sheet.layout import find_layout
from plyground_plugins.solvers.data.sheet.numbers import Mark
from plyground_plugins.solvers.data.sheet.sheet import Sheet

T = TypeVar("T")
A = TypeVar("A")

_MARKS: dict[str, Mark] = {"point": ".", "comma": ","}
_WORDS = {"tab": "\t", "space": " "}
#: How Excel's and OpenDocument's files begin.
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Tabular(Problem[T, A]):
    most_bytes = 256 * 2**20

    decimal: Literal["auto", "point", "comma"] = option("auto", "The decimal mark")
    separator: Literal["auto", ",", ";", "|", "::", "tab", "space"] = option(
        "auto", "What parts cells"
    )
    header: Literal["auto"] | bool = option("auto", "Whether the table's first row names columns")

    def sheet(self, source: Source) -> Sheet:
        if source.content.startswith(_WORKBOOKS):
            raise BadInput("this is a workbook or an archive; save the table as CSV")
        separator = None if self.separator == "auto" else _WORDS.get(self.separator, self.separator)
        layout = find_layout(source.text, separator, None if self.header == "auto" else self.header)
        return Sheet(source.text, layout, _MARKS.get(self.decimal))
