"""What every request must pass, and what every reply carries."""

import re
from collections.abc import Sequence

from fastapi import HTTPException, Request
from fastapi.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BODY_LIMIT = 2_000_000

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    """Refuses a request addressed to a name outside `hosts`, and adds the browser's safeguards to replies."""

    def __init__(self, app: ASGIApp, hosts: Sequence[str] | None) -> None:
        names = [r"[\d.]*", r"\[.*\]", r"(.*\.)?localhost", *map(re.escape, hosts or ())]
        self._app = app
        self._host = None if hosts is None else re.compile(rf"(?i)({'|'.join(names)})(:\d+)?".encode())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        app = self._app
        host = dict(scope.get("headers", ())).get(b"host", b"")
        if self._host and not self._host.fullmatch(host):
            app = PlainTextResponse("This site has another name; 'acrosense serve --name' adds one.", 421)
        await app(scope, receive, send_guarded)


async def read_body(request: Request) -> bytes:
    """The request's body. One that declares or reaches more than BODY_LIMIT bytes is refused at once."""
    too_large = HTTPException(413, f"the body is over the limit of {BODY_LIMIT} bytes")
    if int(request.headers.get("content-length", 0)) > BODY_LIMIT:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > BODY_LIMIT:
            raise too_large
    return bytes(body)
