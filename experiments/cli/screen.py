"""Printing. Users' text stays text: no markup is read in it, and no control character reaches the terminal."""

import json
import logging
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ...sim.language.translation import tr

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_PIPE_WIDTH = 120


def plain(text: str) -> str:
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else _PIPE_WIDTH)


def say(*lines: str, style: str = "") -> None:
    """Newlines that start a line make blank lines before it."""
    for line in lines:
        text = line.lstrip("\n")
        shown = "\n" * (len(line) - len(text)) + plain(text)
        if style and sys.stdout.isatty():
            _console().print(Text(shown, style), soft_wrap=True)
        else:
            print(shown)


def indented(text: str) -> None:
    """A terminal would break a long line in the middle of a word or a figure."""
    if sys.stdout.isatty():
        print(textwrap.fill(plain(text), _console().width, initial_indent="  ", subsequent_indent="    "))
    else:
        say(f"  {text}")


def heading(text: str) -> None:
    say(text, style="bold")


def complain(*lines: str) -> None:
    for line in lines:
        print(plain(line), file=sys.stderr)


def warn(*warnings: str) -> None:
    complain(*(tr("Warning: {text}", text=warning) for warning in warnings))


@contextmanager
def showing_notices() -> Iterator[None]:
    """What the library logs, such as that it is compiling, goes to standard error."""
    logger, handler = logging.getLogger("rixe"), logging.StreamHandler()
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def table(headers: Sequence[str], rows: Iterable[Sequence[str] | None], left: int = 1) -> None:
    """The first `left` columns are words, and the rest figures. A row of None is a gap."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, show_header=any(headers))
    for position, header in enumerate(headers):
        grid.add_column(Text(plain(header)), justify="left" if position < left else "right", overflow="fold")
    for row in rows:
        grid.add_row(*(Text(plain(cell)) for cell in row or ()))
    console = _console()
    with console.capture() as captured:
        console.print(grid)
    print("\n" + "\n".join(line.rstrip() for line in captured.get().splitlines()))


def read_line() -> str | None:
    """None at the end of the input."""
    print("> ", end="", flush=True)
    line = sys.stdin.readline()
    if not sys.stdin.isatty():
        print(plain(line.strip()))
    return line.strip() if line else None


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2, allow_nan=False))
