"""The one NiceGUI element of a tab. It sends the screen's tree to static/view.js, and runs the handlers of its nodes.

Vue then changes only what differs, so the focus and half-typed text outlive every redraw.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from nicegui import events, ui

from .screens.frame import frame
from .state import Tab
from .widgets.nodes import Handler, serialised
from .work import unforeseen


class View(ui.element, component="static/view.js"):
    def __init__(self, tab: Tab, uploads: str) -> None:
        super().__init__()
        self.tab = tab
        self._handlers: dict[str, Handler] = {}
        self._loop, self._seen = asyncio.get_running_loop(), None
        self.props.update(uploads=uploads, heard=0)
        self.on("act", self._heard)
        tab.changed = self._draw_soon

    def _heard(self, event: events.GenericEventArguments) -> None:
        self.props["heard"] = event.args["number"]
        self.dispatch(event.args["key"], *event.args["values"])

    def dispatch(self, key: str, *values: Any, follows: bool = False) -> None:
        """A node that has since left the screen does nothing. What `follows` another keeps that one's notices."""
        if handler := self._handlers.get(key):
            self.tab.notices = self.tab.notices if follows else []
            self.act(lambda: handler(*values))
            self.tab.tell_others()

    def act(self, action: Callable[[], object]) -> None:
        with self.tab.context():
            try:
                self.tab.act(action)
            except Exception as error:
                self.tab.notices += [unforeseen(error)]
        self.draw()

    def tick(self) -> None:
        if self.tab.is_stale():
            self.act(self.tab.reload)
        elif self._seen != self.tab.pulse():
            self.draw()

    def _draw_soon(self) -> None:
        """From any thread."""
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self.draw)

    def draw(self) -> None:
        if self.is_deleted:
            return
        self._seen, handlers = self.tab.pulse(), {}
        with self.tab.context():
            try:
                root = serialised(frame(self.tab), handlers)
            except Exception as error:  # the way back, undo and the file's text must stay within reach
                self.tab.notices = [unforeseen(error)]
                root = serialised(frame(self.tab, as_text=True), handlers)
        tree = json.dumps(root, separators=(",", ":"), default=str)
        self._handlers = handlers
        if tree != self.props.get("tree"):
            self.props["tree"] = tree
