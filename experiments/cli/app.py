"""`rixe app`."""

import sys
import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path

import click

from ...scenarios import InputError
from ...sim.language.translation import tr
from .screen import complain, say

_LOOPBACK = "127.0.0.1"


@click.command()
@click.argument("folder", default=".", metavar="[FOLDER]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    help="The port to listen on; any free one by default.",
)
@click.option("--host", default=_LOOPBACK, help="The address to listen on. 0.0.0.0 lets a tablet on your network in.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def app(folder: str, port: int, host: str, no_browser: bool) -> None:
    """Prepare and run fights in your browser.

    They are kept as ordinary files in FOLDER, the current one by default.
    """
    if not find_spec("nicegui"):
        raise InputError(tr('the app needs its extra. From the folder of rixe, run: pip install ".[app]"'))
    if not host.strip():
        raise InputError(tr("--host needs an address, such as 0.0.0.0."))
    try:
        Path(folder).mkdir(exist_ok=True)
    except (OSError, ValueError) as error:
        template = "{path}: cannot be used as a folder ({reason}). Name another."
        raise InputError(tr(template, path=folder, reason=getattr(error, "strerror", None) or error)) from None
    from ..app.server import serve

    notes = [tr("Keep this window open while you use the app. Ctrl-C stops it.")]
    if host not in (_LOOPBACK, "localhost", "::1"):
        notes.append(tr("Whoever has that address can change the folder's fights, and it travels unencrypted."))

    def ready(addresses: list[str]) -> None:
        say(*addresses)
        sys.stdout.flush()
        complain(*notes)
        if not no_browser:  # a browser that runs in the terminal would keep the thread
            threading.Thread(target=webbrowser.open, args=addresses[:1], daemon=True).start()

    serve(Path(folder), host, port, ready)
