"""Long work, in a thread of its own, so that the page stays usable."""

import contextvars
import logging
import threading
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from ...scenarios import InputError
from ...sim.language.translation import tr
from ..running.progress import Cancelled, Progress

T = TypeVar("T")


def unforeseen(error: Exception) -> str:
    """Log a fault of rixe's own, and word it for the page."""
    logging.getLogger("rixe").error("rixe app", exc_info=error)
    return tr("rixe could not do that ({reason}). The terminal says more.", reason=repr(error))


class Work(Generic[T]):
    """`job` gives ever better results. It runs in the caller's language and folder."""

    def __init__(self, job: Callable[["Work[T]"], Iterable[T]], about: object, changed: Callable[[], None]) -> None:
        self.about = about  # what it was asked of, which tells when it is out of date
        self.result: T | None = None
        self.progress: Progress | None = None
        self.failure: list[str] = []
        self.running, self.cancel = True, threading.Event()
        threading.Thread(target=contextvars.copy_context().run, args=(self._run, job, changed), daemon=True).start()

    @property
    def controls(self) -> dict[str, Any]:
        """The keywords of the library's long work."""
        return {"progress": self._note, "cancel": self.cancel}

    def _note(self, progress: Progress) -> None:
        self.progress = progress

    def _run(self, job: Callable[["Work[T]"], Iterable[T]], changed: Callable[[], None]) -> None:
        try:
            for result in job(self):
                self.result = result
                changed()
        except Cancelled:
            pass
        except InputError as error:
            self.failure = error.shown
        except Exception as error:
            self.failure = [unforeseen(error)]
        self.running = False
        changed()
