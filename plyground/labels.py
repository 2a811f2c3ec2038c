"""Text that must fit a small space."""


def short(thing: object, most: int) -> str:
    """At most `most` characters, of which the last is `…` if any were left out."""
    text = str(thing)
    return text if len(text) <= most else f"{text[: most - 1]}…"
