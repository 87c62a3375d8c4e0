"""The web server: one NiceGUI page, the reports that it links to, and its uploads."""

import logging
import secrets
import socket
from collections.abc import Callable
from pathlib import Path

import ifaddr
import uvicorn
from fastapi import FastAPI, Request, Response
from nicegui import Client, app, ui

from ...scenarios import InputError
from ...sim.interface import catalogue
from ...sim.language.translation import LANGUAGES, language, tr
from ..reports.page import TEMPLATES
from .files.folder import MOST_UPLOAD, Folder, Upload
from .guard import EVERY_INTERFACE, Guard
from .state import Shared, Tab
from .view import View

_STYLES = [
    *(TEMPLATES / name for name in ("page.css", "charts.css", "fight.css")),
    Path(__file__).parent / "static/app.css",
]
_PATIENCE = 60.0  # seconds for which a tab may be silent: a tablet dozes, and compiling holds the server up
_TICK = 0.3  # seconds between looks at the files and at long work


def serve(root: Path, host: str, port: int, ready: Callable[[list[str]], None]) -> None:
    """Serve until Ctrl-C. `ready` is given the addresses, tokens included. Port 0 takes a free one."""
    shared, token = Shared(Folder(root)), secrets.token_urlsafe(16)
    with _listening(host, port) as listener:
        port = listener.getsockname()[1]
        for system in catalogue.SYSTEMS:  # now, since a thread that compiles must not see rules being added
            catalogue.system(system)
        guarded = Guard(_application(shared, language()), host, port, token, language())
        app.on_startup(lambda: ready([f"http://{name}:{port}/?token={token}" for name in _names(host)]))
        config = uvicorn.Config(guarded, log_level=logging.WARNING, proxy_headers=False, timeout_graceful_shutdown=2)
        try:
            uvicorn.Server(config).run([listener])
        finally:
            shared.stop()


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        template = "cannot listen on {host}, port {port} ({reason}). Choose another --port or --host."
        reason = getattr(error, "strerror", None) or error
        raise InputError(tr(template, host=host, port=str(port), reason=reason)) from None


def _names(host: str) -> list[str]:
    if host not in EVERY_INTERFACE:
        return [f"[{host}]" if ":" in host else host]
    others = [str(one.ip) for adapter in ifaddr.get_adapters() for one in adapter.ips if one.is_IPv4]
    return ["[::1]"] if ":" in host else list(dict.fromkeys(["127.0.0.1", *others]))


def _application(shared: Shared, default_language: str) -> FastAPI:
    outer, views = FastAPI(openapi_url=None), dict[str, View]()
    style = "\n".join(path.read_text(encoding="utf-8") for path in _STYLES)

    @ui.page("/")
    def page(client: Client, fight: str = "", screen: str = "", lang: str = "") -> None:
        ui.add_head_html(f"<style>{style}</style>")
        tab = Tab(shared, lang if lang in LANGUAGES else default_language)
        views[client.id] = view = View(tab, f"/uploads/{client.id}")
        view.act(lambda: tab.go(screen, fight))
        ui.timer(_TICK, view.tick)
        client.on_delete(lambda: views.pop(client.id).tab.close())

    @outer.get("/kept/{key}")
    def kept(key: str) -> Response:
        found = shared.kept.get(key)
        return Response(found[0], media_type=found[1]) if found else Response(status_code=404)

    @outer.post("/uploads/{client}")
    async def upload(client: str, key: str, name: str, number: int, request: Request) -> Response:
        content = bytearray()
        async for piece in request.stream():
            content += piece
            if len(content) > MOST_UPLOAD:
                return Response(status_code=413)
        if client not in views:
            return Response(status_code=404)
        views[client].dispatch(key, Upload(name, bytes(content)), follows=number > 0)
        return Response(status_code=204)

    ui.run_with(
        outer,
        title="rixe",
        favicon="⚔️",
        language="fr" if default_language == "fr" else "en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=_PATIENCE,
        message_history_length=100,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    return outer
