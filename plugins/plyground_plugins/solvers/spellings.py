"""Names as people type them: `Maths`, `maths` and `Maths.` are one name."""

import unicodedata


class Spellings:
    """Turns a name into the way that it was first written, and notes each time that differs."""

    def __init__(self, notes: list[str]) -> None:
        self._notes = notes
        self._by_key: dict[str, str] = {}
        self._known: dict[str, str] = {}

    def __call__(self, written: str) -> str:
        if written not in self._known:
            kept = (each for each in written if unicodedata.category(each) != "Cc")
            name = written if written.isprintable() else "".join(kept)
            key = unicodedata.normalize("NFKC", name)
            if len(key) > 1:  # `a` and `A` are often two things
                key = key.casefold().rstrip(".")
            first = self._known[written] = self._by_key.setdefault(key, name)
            if first != name:
                self._notes.append(f"{name!r} was read as {first!r}.")
        return self._known[written]
