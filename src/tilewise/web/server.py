"""Starting the server."""

import contextlib
import ipaddress
import logging
import socket
from collections.abc import Callable
from typing import NamedTuple

import uvicorn

from tilewise.coach import advice
from tilewise.core.calendar import today
from tilewise.core.errors import TilewiseError
from tilewise.core.share import Share
from tilewise.crowd.survey import Survey
from tilewise.lexicons.choices import Choices
from tilewise.lexicons.shipped import Shipped
from tilewise.storage.store import LOCK_SECONDS, player
from tilewise.web.access import invitation, kept_token, renew_token
from tilewise.web.app import create_app
from tilewise.web.guard import is_loopback
from tilewise.web.visits import abandon_all

_GRACE = LOCK_SECONDS + 2
"""Seconds that requests get to end. Only one that waits for a locked store takes so long."""


class Addresses(NamedTuple):
    url: str
    invitation: str | None
    """For the household's phones, if the server listens on the network."""


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Searches and feeds end at once. uvicorn would wait for them, and then cancel them."""
        abandon_all()
        await super().shutdown(sockets)


def serve(host: str, port: int, announce: Callable[[Addresses], None], renew: bool = False) -> None:
    """Serve until Ctrl-C. `announce` is called once requests will be answered quickly.

    With `renew`, the token is replaced, which signs every phone out.
    """
    with _listener(host, port) as listener:
        if renew:
            renew_token()
        token = None if is_loopback(host) else kept_token()
        _warm_up()
        # A note on another player's game or chat is not for the owner's terminal.
        for handler in logging.getLogger("tilewise").handlers:
            handler.addFilter(lambda _: player.get() is None)
        name = _name_for_others(host)
        address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
        if token:
            announce(Addresses(f"{address}?token={token}", f"{address}?token={invitation(token)}"))
        else:
            announce(Addresses(address, None))
        settings = uvicorn.Config(
            create_app(host, token),
            log_level="warning",
            ws="none",
            lifespan="off",
            timeout_graceful_shutdown=int(_GRACE),
        )
        with contextlib.suppress(KeyboardInterrupt):
            Server(settings).run([listener])


def _listener(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise TilewiseError(
            f"Can't listen on {host}, port {port}: {cause}.", tip="Try another --port or --host."
        ) from None
    # Connections inherit this. Without it, each reply waits 40 ms between its head and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _warm_up() -> None:
    """Load or compile every kernel. Each hint here takes another path."""
    survey = Survey(Choices())
    survey.crowd.add([Share(today(), False, ("00000", "22222"))])
    advice.hint(advice.situation(Choices()))
    advice.hint(advice.situation(Choices(), ["crane=00000"], survey=survey))
    advice.hint(advice.situation(Choices(Shipped.CLASSIC), ["crane=00000"]))


def _name_for_others(host: str) -> str:
    """For "all addresses", the one that a phone on the same network can use."""
    if host not in ("0.0.0.0", "::", ""):
        return host
    machine = socket.gethostname()
    with contextlib.suppress(OSError):
        for address in socket.gethostbyname_ex(machine)[2]:
            if not ipaddress.ip_address(address).is_loopback:
                return address
    return f"{machine}.local"
