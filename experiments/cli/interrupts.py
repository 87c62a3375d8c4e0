"""Ctrl-C. A library that is interrupted as it loads may raise any error, so the signal itself is remembered."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class CtrlC:
    """It stops nothing outside `stopping`, where there would be nobody to report it."""

    def __init__(self) -> None:
        self._pressed = self._stops = False

    def press(self, *_: object) -> None:
        self._pressed = True
        if self._stops:
            raise KeyboardInterrupt

    @contextmanager
    def stopping(self) -> Iterator[None]:
        """Raises `KeyboardInterrupt` if it was pressed earlier, and in place of any error that follows it."""
        self._stops = True
        try:
            if self._pressed:
                raise KeyboardInterrupt
            yield
        except BaseException:
            if self._pressed:
                raise KeyboardInterrupt from None
            raise
        finally:
            self._stops = False


@contextmanager
def listening() -> Iterator[CtrlC]:
    """A program that has a handler of its own, or that ignores the signal, keeps its way."""
    ctrl_c, on_main_thread = CtrlC(), threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield ctrl_c
        return
    signal.signal(signal.SIGINT, ctrl_c.press)
    try:
        yield ctrl_c
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
