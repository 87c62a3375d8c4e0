"""Who may talk to the server. It stands before everything else, websockets included."""

import ipaddress
import secrets
import socket
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...sim.language.translation import speaking, tr

EVERY_INTERFACE = ("0.0.0.0", "::")

_HEADERS = {
    # NiceGUI's front end has inline scripts and evaluates its own. Nothing may come from, or go to, another site.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:; frame-ancestors 'self'; "
    "form-action 'self'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The printed address carries the token, which is then traded for a cookie."""

    def __init__(self, app: ASGIApp, host: str, port: int, token: str, lang: str) -> None:
        self._app, self._host, self._token, self._lang = app, host.lower(), token, lang
        self._cookie = f"rixe-{port}"  # a browser shares cookies between ports

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = None if scope["type"] == "lifespan" else self._answer(HTTPConnection(scope))
        if answer and scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await (answer or self._app)(scope, receive, send_with_headers)

    def _answer(self, request: HTTPConnection) -> Response | None:
        """None lets the request through."""
        host, reads = request.headers.get("host", ""), request.scope.get("method") in ("GET", "HEAD")
        own_origin = request.headers.get("origin") in (f"http://{host}", *[None] * reads)
        if self._is_ours(host) and own_origin:
            if reads and self._is_token(request.query_params.get("token")):
                response = RedirectResponse(f"/?{request.url.remove_query_params('token').query}".removesuffix("?"))
                response.set_cookie(self._cookie, self._token, httponly=True, samesite="lax")
                return response
            if self._is_token(request.cookies.get(self._cookie)):
                return None
        with speaking(self._lang):
            return PlainTextResponse(tr("Open the address that `rixe app` printed when it last started."), 403)

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), self._token.encode())

    def _is_ours(self, host: str) -> bool:
        """Another site's name may be made to lead here, so only this machine's names and addresses will do."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name in ("localhost", self._host):
                return True
            if self._host in EVERY_INTERFACE and name.removesuffix(".local") == socket.gethostname().lower():
                return True
            return ipaddress.ip_address(name).is_loopback or self._host in EVERY_INTERFACE
        except ValueError:
            return False
