"""Which addresses are this site's own."""

import ipaddress
from collections.abc import Container
from urllib.parse import urlsplit

from plyground.address import Remote, is_loopback
from plyground.errors import BadInput, Refused, brief
from plyground_server.settings import Settings

#: Public DNS answers for none of these, so no other site can point one at us.
_LOCAL_ENDINGS = (".localhost", ".local", ".lan", ".home.arpa", ".internal")


class Origins:
    def __init__(self, settings: Settings, host: str) -> None:
        self._public = settings.web_url.lower().rstrip("/") if settings.web_url else None
        self._names = {host.lower(), urlsplit(self._public or "").hostname}
        self._scheme = "http"
        #: Where others find the pages, the likeliest first.
        self.links: list[str] = []

    def listen_at(self, addresses: list[Remote]) -> None:
        self._scheme = "https" if addresses[0].tls else "http"
        direct = [f"{self._scheme}://{Remote(each.host, each.port)}/" for each in addresses]
        self.links = [f"{self._public}/"] if self._public else direct

    def check_host(self, host: str, certified: Container[str] = ()) -> None:
        """Another site could point its own name at us, and read the pages as if they were its."""
        name = _name(host)
        if not (name in self._names or name in certified or _is_local(name)):
            raise Refused(
                "forbidden",
                f"this server does not answer to the name {brief(name)}; "
                "its host can allow that with the setting web_url",
            )

    def check_origin(self, origin: str | None, host: str) -> None:
        """Browsers say which site's script is asking. Other programs say nothing."""
        own = (f"http://{host}".lower(), f"https://{host}".lower(), self._public)
        if origin is not None and origin.lower() not in own:
            raise Refused("forbidden", "only this site's own pages may ask that")

    def link(self, host: str) -> str:
        """The site's address as one who reached it by `host` should pass it on."""
        name = _name(host)
        is_own_machine = name == "localhost" or name in ("0.0.0.0", "::") or is_loopback(name)
        return self.links[0] if self._public or is_own_machine else f"{self._scheme}://{host}/"


def _name(host: str) -> str:
    try:
        return Remote.parse(host).host.lower().removesuffix(".")
    except BadInput:
        raise Refused("bad_request", "the request does not say which site it is for") from None


def _is_local(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return "." not in name or name.endswith(_LOCAL_ENDINGS)
    return True
