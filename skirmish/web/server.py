"""Listening: the socket, the names that the server goes by, and uvicorn."""

import socket
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import uvicorn

from skirmish.errors import InputError
from skirmish.web.app import create_app
from skirmish.web.guard import Access

_EVERYWHERE = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    """Bound before anything is printed, so that a link works as soon as it is seen."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0].lower()
        hint = "Check --host, or try another --port"
        raise InputError(f"cannot serve on {host}, port {port}: {cause}. {hint}") from None
    # Without this, a small reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def addresses(host: str) -> list[str]:
    """Where a browser can find a server that is bound to `host`, the likeliest first."""
    if host not in _EVERYWHERE:
        return [host]
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    own = [ip if isinstance(ip, str) else ip[0] for ip in found]
    usable = [ip for ip in own if (":" in ip) == (":" in host) and not ip_address(ip).is_link_local]
    return sorted(usable, key=lambda ip: (ip_address(ip).is_loopback, not ip.startswith("192.168")))


def link(address: str, port: int, token: str | None) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{port}/" + (f"?token={token}" if token else "")


def server_for(store: Path, access: Access) -> uvicorn.Server:
    app = create_app(store, access)
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False, ws="none"))
