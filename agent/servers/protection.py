"""Who may reach the HTTP server, and how much they may send."""

import ipaddress
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..errors import InputError

MAX_BODY_BYTES = 256_000
_MIN_TOKEN_LENGTH = 16
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        return ipaddress.ip_address(host)
    return None


@dataclass(frozen=True)
class Access:
    names: frozenset[str]  # for the Host header
    any_address: bool  # whether it may also be any IP address, which no other site can rebind
    token: str

    @classmethod
    def of(cls, host: str, further_names: Sequence[str], token: str) -> Self:
        address = _address(host)
        is_loopback = address.is_loopback if address else host == "localhost"
        if (token or not is_loopback) and len(token) < _MIN_TOKEN_LENGTH:
            raise InputError(
                f"To serve on {host}, set NL2FOL_TOKEN to a secret of {_MIN_TOKEN_LENGTH} or more characters."
            )
        names = frozenset(name.lower() for name in ("localhost", "127.0.0.1", "::1", host, *further_names))
        return cls(names, not is_loopback, token)

    def refusal(self, method: str, headers: Headers) -> tuple[int, str] | None:
        """Only POST does any work, so the page, the schema and the health check need no token."""
        host = ""
        with suppress(ValueError):
            host = urlsplit(f"//{headers.get('host', '')}").hostname or ""
        if host not in self.names and not (self.any_address and _address(host)):
            return 400, "The Host header is not one of this server's names. See --allow-host."
        if method != "POST":
            return None
        if self.token and not secrets.compare_digest(
            headers.get("authorization", "").encode(), f"Bearer {self.token}".encode()
        ):
            return 401, "Send the token as: Authorization: Bearer TOKEN"
        # A form on another site cannot send this type.
        if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            return 415, "The body must be application/json."
        if "transfer-encoding" in headers or not headers.get("content-length", "").isdigit():
            return 411, "The request needs a Content-Length."
        if int(headers["content-length"]) > MAX_BODY_BYTES:
            return 413, f"The body is larger than {MAX_BODY_BYTES:,} bytes."
        return None


class Protection:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._access.refusal(scope["method"], Headers(scope=scope)) if scope["type"] == "http" else None
        answer = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self._app
        await answer(scope, receive, send_with_headers)
