"""A site and a JSON API over an inventory."""

import logging
import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from typing import TYPE_CHECKING

from acrosense.errors import AcrosenseError, require_extra
from acrosense.files import PathLike

if TYPE_CHECKING:
    from fastapi import FastAPI

__all__ = ["create_app", "serve"]

log = logging.getLogger(__name__)


def create_app(inventory: PathLike | None = None, hosts: Sequence[str] | None = None) -> "FastAPI":
    """The site as an ASGI application, over an inventory file or else the starter inventories.

    With `hosts`, it answers only requests addressed to those names, to localhost or to an IP address.
    """
    require_extra("web", "fastapi", "jinja2", "uvicorn")
    from acrosense.web.app import assemble

    return assemble(inventory, hosts)


def serve(
    inventory: PathLike | None = None, host: str = "127.0.0.1", port: int = 8000, names: Sequence[str] = ()
) -> None:
    """Serve the site until interrupted. Port 0 takes any free one.

    On the loopback interface the site answers to localhost and to `names` alone, so that a web page
    cannot read it by pointing a name of its own at this machine.
    """
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        private = ip_address(address).is_loopback
        app = create_app(inventory, [host, *names] if private or names else None)
        import uvicorn

        # No access log: addresses hold what people search for and paste.
        config = uvicorn.Config(app, log_level="error", access_log=False, timeout_graceful_shutdown=5)
        log.info("Serving at http://%s:%d/ (Ctrl+C stops it)", f"[{host}]" if ":" in host else host, port)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise AcrosenseError(
            f"cannot listen on {host}, port {port} ({cause}); choose another --host or --port"
        ) from error
    # asyncio leaves Nagle's algorithm on for this kind of socket, which would add 40 ms to each reply.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
