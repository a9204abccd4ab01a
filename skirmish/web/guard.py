"""Who may ask: the Host, the Origin, the token and the size of every request."""

from pathlib import Path
from secrets import compare_digest

from attrs import frozen
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from skirmish.model.limits import MAX_EXPORT_BYTES, MAX_FILE_BYTES, MAX_PACK_BYTES
from skirmish.web.refusals import refusal

LOOPBACK = frozenset(("127.0.0.1", "localhost", "::1"))
_LARGE = {"/api/warbands/restore": MAX_EXPORT_BYTES, "/api/packs": MAX_PACK_BYTES}
_LOCKED = Path(__file__).with_name("static") / "locked.html"
_YEAR = 365 * 24 * 3600
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


@frozen
class Access:
    hosts: frozenset[str] = LOOPBACK
    """The names that this server goes by. Any other is a hostile site's, pointed at it."""
    token: str | None = None


@frozen
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        stop = None
        if scope["type"] == "http":
            request = Request(scope)
            stop = self._stranger(request) or self._no_token(request) or _too_large(request)
        await (stop or self.app)(scope, receive, send_with_headers)

    def _stranger(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdigit() else host).strip("[]") not in self.access.hosts:
            return refusal(403, "this server does not go by that name")
        ours = f"http://{host}"
        # A browser sends no Origin for a picture or a link, but it does say whose page asked.
        asked_by = request.headers.get("sec-fetch-site", "none")
        foreign = asked_by not in ("none", "same-origin") and request.url.path.startswith("/api/")
        if foreign or request.headers.get("origin", ours).lower() != ours:
            return refusal(403, "requests from other sites are refused")
        return None

    def _no_token(self, request: Request) -> Response | None:
        token = self.access.token
        if token is None:
            return None

        def fits(given: str) -> bool:
            return compare_digest(given.encode(), token.encode())

        # Browsers share cookies between the ports of a host.
        cookie = f"skirmish-{request.url.port}"
        if request.url.path == "/" and fits(request.query_params.get("token", "")):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(cookie, token, _YEAR, httponly=True, samesite="lax")
            return welcome
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if fits(bearer) or fits(request.cookies.get(cookie, "")):
            return None
        if request.url.path == "/":
            return FileResponse(_LOCKED, 401)
        return refusal(401, "open the link that skirmish serve printed: it has the token")


def _too_large(request: Request) -> Response | None:
    if "transfer-encoding" in request.headers:
        return refusal(411, "a request must state its length")
    limit = _LARGE.get(request.url.path, MAX_FILE_BYTES)
    if int(request.headers.get("content-length", 0)) > limit:
        return refusal(413, f"that is over the limit of {limit // 1_000_000} MB")
    return None
