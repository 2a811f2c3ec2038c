"""Takes the password out of a PostgreSQL URL, so that the rest is safe to show."""

import re
from urllib.parse import unquote

from plyground.errors import BadInput

_SCHEME = re.compile(r"postgres(?:ql)?(?:\+psycopg)?://(.*)", re.DOTALL | re.IGNORECASE)
#: People forget to escape a password, so it runs to the last `@`, unless that is in the query.
_LOGIN = re.compile(r"([^:/?\[]*):((?:(?![?&](?:user|password)=).)*)@(.*)", re.DOTALL)


def split_password(text: str) -> tuple[str, str | None] | None:
    """None if the text is no such URL.

    >>> split_password("postgres://ann:p%40ss@db.example.org/club")
    ('postgresql://ann@db.example.org/club', 'p@ss')
    """
    if not (url := _SCHEME.fullmatch(text.strip())):
        return None
    rest, password = url[1], None
    if login := _LOGIN.fullmatch(rest):
        rest, password = f"{login[1]}@{login[3]}", unquote(login[2])
    place, _, query = rest.partition("?")
    kept = []
    for pair in filter(None, query.split("&")):
        name, _, value = map(unquote, pair.partition("="))
        if name == "password":
            password = value
        elif name == "sslpassword":
            raise BadInput("sslpassword belongs in PostgreSQL's service file, not in the URL")
        else:
            kept.append(pair)
    if "\0" in unquote(rest) + (password or ""):
        raise BadInput("a database's URL cannot hold a NUL")
    return f"postgresql://{place}{'?' * bool(kept)}{'&'.join(kept)}", password
