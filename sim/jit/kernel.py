"""Turns a rule over three records into a function that Python calls without the GIL."""

import gc
import logging
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

from ..core.records import Record, address
from ..language.translation import tr
from . import cache

Kernel = Callable[[Any, Any, Any], int]

_COMPILER = "rixe-compiler"
_log = logging.getLogger(__name__)


def build(name: str, main: Kernel, records: Sequence[type[Record]], sources: Sequence[Path], *facts: object) -> Kernel:
    """Load the kernel from the cache, or compile it. Under `NUMBA_DISABLE_JIT=1` it is the rule itself."""
    if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
        return main
    entry = _entry(name, main, records, sources, facts)
    return lambda first, second, third: entry(address(first), address(second), address(third))


def _entry(name: str, main: Kernel, records: Sequence[type[Record]], sources: Sequence[Path], facts: object) -> Kernel:
    import llvmlite
    import numba
    from numba.core import compiler, registry

    from .views import checking

    context: Any = registry.cpu_target.target_context
    label = name + "-checked" * checking()
    key = cache.fingerprint(
        sources, facts, sys.version, numba.__version__, llvmlite.__version__, context.codegen().magic_tuple()
    )
    current = not cache.edited_since_import(sources)
    notice = tr("Compiling the {name} engine. This happens once, and takes under a minute...", name=name)
    if not (current and (stored := cache.read(label, key))):
        _log.info(notice)
        with cache.sole_writer(label, key):
            if not (current and (stored := cache.read(label, key))):
                return _compiled(main, records, label, key if current else None)
    return compiler.CompileResult._rebuild(context, *pickle.loads(stored)).entry_point


def _compiled(main: Kernel, records: Sequence[type[Record]], label: str, key: str | None) -> Kernel:
    """With a key, it is kept in the cache."""
    from numba.core import serialize

    started = time.perf_counter()
    result = _interruptibly(lambda: _compile(main, records))
    _log.info(tr("Compiled in {seconds} s.", seconds=round(time.perf_counter() - started)))
    try:
        if key:
            cache.write(label, key, serialize.dumps(result._reduce()))
    except OSError as error:
        template = "Cannot keep it in {folder} ({reason}). Set RIXE_CACHE to a folder that you can write."
        _log.warning(tr(template, folder=cache.folder(), reason=error.strerror))
    return result.entry_point


def _interruptibly(work: Callable[[], Any]) -> Any:
    """LLVM keeps its thread for many seconds, so another one waits for it and hears Ctrl-C."""
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name=_COMPILER, daemon=True).start()
    while not wait([outcome], timeout=0.2).done:
        continue
    return outcome.result()


def is_compiling() -> bool:
    """After Ctrl-C, the compiler may still be at work. Python's own way out would wait for it."""
    return any(thread.name == _COMPILER for thread in threading.enumerate())


def _compile(main: Kernel, records: Sequence[type[Record]]) -> Any:
    import numba

    from .linker import register_rules
    from .views import RecordView

    def entry(first: Any, second: Any, third: Any) -> int:
        return main(first, second, third)

    register_rules()
    arguments = tuple(RecordView(record) for record in records)
    options: Any = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True}
    dispatcher: Any = numba.njit(**options)(entry)
    collecting = gc.isenabled()
    gc.disable()  # the compiler makes millions of objects, and keeps nearly all
    try:
        dispatcher.compile(arguments)
    finally:
        if collecting:
            gc.enable()
    return dispatcher.overloads[arguments]
