"""A tab of the app with no browser: its tree is read, and its handlers are called."""

import time

from rixe.experiments.app.files.folder import Folder
from rixe.experiments.app.screens.frame import frame
from rixe.experiments.app.state import Shared, Tab
from rixe.experiments.app.widgets.nodes import serialised


def text_of(node):
    return node if isinstance(node, str) else "".join(map(text_of, node[2]))


def is_called(node, name):
    return node[1].get("aria-label") == name or (node[0] == "button" and text_of(node).lstrip("+↶↷ ").startswith(name))


class Screen:
    def __init__(self, folder, fight="", screen="fight", lang="en", shared=None):
        self.tab = Tab(shared or Shared(Folder(folder)), lang)
        self.do(lambda: self.tab.go(screen, fight))

    def do(self, action):
        self.tab.notices = []
        self.tab.act(action)
        self.draw()

    def draw(self):
        self._handlers = {}
        with self.tab.context():
            self.tree = serialised(frame(self.tab), self._handlers)

    @property
    def text(self):
        return text_of(self.tree)

    def nodes(self, node=None, above=""):
        """Each with its handler, or None."""
        node = node or self.tree
        path = f"{above}/{node[3]}"
        yield node, self._handlers.get(path)
        for child in node[2]:
            if not isinstance(child, str):
                yield from self.nodes(child, path)

    def find(self, name, tags, number=0):
        found = [(node, handler) for node, handler in self.nodes() if node[0] in tags and is_called(node, name)]
        assert len(found) > number, f"no {name} in: {self.text}"
        return found[number]

    def use(self, name, tags, *values, number=0):
        handler = self.find(name, tags, number)[1]
        self.do(lambda: handler(*values))

    def press(self, name, number=0):
        self.use(name, ("button",), number=number)

    def fill(self, name, value, number=0):
        self.use(name, ("input", "textarea"), str(value), number=number)

    def pick(self, name, option, number=0):
        options = self.find(name, ("select",), number)[0][2]
        self.use(name, ("select",), next(one[1]["value"] for one in options if text_of(one) == option), number=number)

    def upload(self, upload):
        handler = next(handler for node, handler in self.nodes() if node[1].get("type") == "file")
        self.do(lambda: handler(upload))

    def stroke(self, name, start, end):
        """On the map or on a token, between two points in metres."""
        window = self.tab.choices["window"]
        self.use(name, ("svg", "g"), {"from": window.drawn(start), "to": window.drawn(end)})

    def settle(self):
        """Wait for the long work."""
        works = [*self.tab.shared.works.values(), *filter(None, [self.tab.verdict])]
        while any(work.running for work in works):
            time.sleep(0.01)
        assert [work.failure for work in works if work.failure] == []
        self.draw()
