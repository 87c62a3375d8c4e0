"""What the server remembers: for all tabs, and for each. Whatever matters is in the folder's files."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from weakref import WeakSet

from ...scenarios import InputError, Scenario
from ...scenarios.files.confinement import confined_to
from ...sim.jit.kernel import is_compiling
from ...sim.language.translation import speaking
from ..storage.atomic_write import WriteError
from .files.fights import Files, OpenFight
from .files.folder import Folder
from .files.sketches import sketch_of
from .verdicts import Verdict, sharpening
from .work import Work

SCREENS = ("party", "fight", "tune", "table")
_MOST_KEPT = 60


@dataclass
class Shared:
    folder: Folder
    works: dict[tuple[Path, str], Work[Any]] = field(default_factory=dict)  # by fight and task: they outlive a reload
    kept: dict[str, tuple[bytes, str]] = field(default_factory=dict)  # reports and pictures, with their media types
    tabs: WeakSet["Tab"] = field(default_factory=WeakSet)

    def keep(self, content: bytes | str, media_type: str = "text/html") -> str:
        """The address at which it is served from now on."""
        content = content.encode() if isinstance(content, str) else content
        key = hashlib.sha256(content).hexdigest()[:24]
        self.kept.pop(key, None)
        self.kept[key] = content, media_type
        for oldest in list(self.kept)[:-_MOST_KEPT]:
            self.kept.pop(oldest, None)
        return f"/kept/{key}"

    def stop(self) -> None:
        for work in self.works.values():
            work.cancel.set()
        for tab in self.tabs:
            tab.close()


class Tab:
    def __init__(self, shared: Shared, lang: str) -> None:
        self.shared, self.folder, self.lang = shared, shared.folder, lang
        self.screen = "start"
        self.opened: OpenFight | None = None
        self.sound: Scenario | None = None  # to draw: beside a mistake, a sketch or the last that had none
        self.verdict: Work[Verdict] | None = None
        self.earlier: Verdict | None = None  # shown until the next comes
        self.settled: Verdict | None = None  # the last sharp one before this edit, to compare with
        self.notices: list[str] = []
        self.choices: dict[str, Any] = {}  # what is selected, searched for or unfolded on this screen
        self.changed: Callable[[], None] = lambda: None  # asks for a redraw, from any thread
        shared.tabs.add(self)

    @contextmanager
    def context(self) -> Iterator[None]:
        with speaking(self.lang), confined_to(self.folder.root):
            yield

    def act(self, action: Callable[[], object]) -> None:
        """What is refused becomes a notice."""
        with self.context():
            try:
                action()
            except InputError as error:
                self.notices += error.shown
            except WriteError as error:
                self.notices += [str(error)]

    @property
    def fight(self) -> OpenFight:
        assert self.opened, "only the start screen has no fight"
        return self.opened

    @property
    def address(self) -> str:
        about = {"fight": self.folder.name_of(self.opened.path), "screen": self.screen} if self.opened else {}
        return f"/?{urlencode(about | {'lang': self.lang})}"

    def go(self, screen: str, name: str | None = None) -> None:
        """To a screen of the fight of that name, by default the open one. An empty name leads to the start."""
        if name is not None:
            self.close()
            self.screen = "start"
            self.opened = self.sound = self.verdict = self.earlier = self.settled = None
            if name:
                self._show(OpenFight(self.folder.file(name), self.folder))
        self.screen, self.choices = "start" if not self.opened else screen if screen in SCREENS else "fight", {}

    def speak(self, lang: str) -> None:
        self.lang = lang
        with self.context():
            self.reload()

    def choose(self, **choices: Any) -> None:
        self.choices |= choices

    def is_stale(self) -> bool:
        return bool(self.opened and self.opened.has_changed())

    def reload(self) -> None:
        if self.opened:
            self._show(OpenFight(self.opened.path, self.folder))

    def _show(self, fight: OpenFight) -> None:
        self.close()
        self.opened, self.sound = fight, fight.scenario or sketch_of(fight) or self.sound
        self.earlier = (self.verdict and self.verdict.result) or self.earlier
        self.settled = self.earlier if self.earlier and self.earlier.pairings else self.settled
        self.verdict = fight.scenario and Work(partial(sharpening, fight.scenario), None, lambda: self.changed())

    def edit(self, change: Callable[[Files], object]) -> None:
        """`change` alters the files' tables in place. They are saved at once, as one step to undo."""
        self.save(self.fight.edited(change))

    def save(self, texts: Mapping[Path, str]) -> None:
        fight = self.fight
        if changes := {path: (fight.texts[path], text) for path, text in texts.items() if text != fight.texts[path]}:
            self.rewrite(lambda: self.folder.save(fight.path, changes))

    def rewrite(self, write: Callable[[], None]) -> None:
        """Whether or not it succeeds, the screen then shows what the files hold."""
        try:
            write()
        finally:
            self.reload()

    def work(self, task: str) -> Work[Any] | None:
        return self.shared.works.get((self.fight.path, task))

    def start(self, task: str, job: Callable[[Work[Any]], Iterable[Any]], about: object = None) -> Work[Any]:
        """In place of any earlier work of that name. By default it is about the files as they are now."""
        if earlier := self.work(task):
            earlier.cancel.set()
        work = self.shared.works[self.fight.path, task] = Work(job, about or self.fight.texts, lambda: self.changed())
        return work

    def tell_others(self) -> None:
        """Tabs at the same table show each entry at once."""
        for other in self.shared.tabs:
            if other is not self and other.screen == "table":
                other.changed()

    def pulse(self) -> object:
        """It differs whenever something that the screen shows has changed by itself."""
        path = self.opened and self.opened.path
        works = [(id(work), work.running, work.progress) for key, work in self.shared.works.items() if key[0] == path]
        return is_compiling(), works

    def close(self) -> None:
        if self.verdict:
            self.verdict.cancel.set()
