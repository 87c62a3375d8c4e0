"""The `rixe` command's entry point. It listens for Ctrl-C before it imports any library."""

from collections.abc import Sequence
from typing import Any

from .interrupts import listening


def main(arguments: Sequence[str] | None = None) -> int:
    with listening() as ctrl_c:
        from .group import start

        return start(arguments, ctrl_c)


def __getattr__(name: str) -> Any:
    if name != "rixe":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .group import rixe

    return rixe
