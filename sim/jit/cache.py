"""Compiled kernels on disk, named after a hash of all that went into them, so that none can go stale."""

import contextlib
import hashlib
import os
import re
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import filelock
import platformdirs

from ..core.rule import IMPORTED_AT

_KEPT = 6  # versions of one kernel, for those who switch between installs
_IMPORT = re.compile(r"^from (\.+)([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def folder() -> Path:
    return Path(os.environ.get("RIXE_CACHE") or platformdirs.user_cache_dir("rixe"))


def imported_by(roots: Iterable[Path]) -> set[Path]:
    """These files and those that they import, at any remove. The project's imports are all relative."""
    found, waiting = set(), list(roots)
    while waiting:
        if (path := waiting.pop()) in found:
            continue
        found.add(path)
        for dots, module, names in _IMPORT.findall(path.read_text(encoding="utf-8")):
            target = path.parents[len(dots) - 1].joinpath(*module.split("."))
            modules = [target / name for name in re.findall(r"\w+", re.sub(r"#.*|\bas \w+", "", names))]
            files = [_file_of(module) for module in modules] if target.is_dir() else []
            # A name that is no module comes from the package itself.
            waiting += filter(None, files if files and all(files) else [*files, _file_of(target)])
    return found


def _file_of(module: Path) -> Path | None:
    return next((file for file in (module / "__init__.py", module.with_suffix(".py")) if file.is_file()), None)


def edited_since_import(sources: Iterable[Path]) -> bool:
    """Whether this process may hold older rules than the files do, so that their hash would name the wrong code."""
    now = time.time()
    return any(IMPORTED_AT < source.stat().st_mtime <= now for source in sources)


def fingerprint(sources: Iterable[Path], *facts: object) -> str:
    """A hash of the sources' contents, wherever they are installed, and of facts such as versions."""
    digest = hashlib.sha256(repr(facts).encode())
    for source in sources:
        digest.update(source.name.encode() + hashlib.sha256(source.read_bytes()).digest())
    return digest.hexdigest()[:24]


def read(name: str, key: str) -> bytes | None:
    """The stored kernel, or None when it is absent, unreadable or damaged."""
    try:
        stored = (folder() / f"{name}.{key}.kernel").read_bytes()
    except OSError:
        return None
    checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return payload if hashlib.sha256(payload).digest() == checksum else None


@contextlib.contextmanager
def sole_writer(name: str, key: str) -> Iterator[None]:
    """Wait while another process compiles this kernel. A folder that cannot be written holds no lock."""
    with contextlib.ExitStack() as held:
        with contextlib.suppress(OSError):
            held.enter_context(filelock.FileLock(folder() / f"{name}.{key}.lock"))
        yield


def write(name: str, key: str, payload: bytes) -> None:
    """Store a kernel whole or not at all, and drop its oldest versions."""
    home = folder()
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home) as scratch:
        draft = Path(scratch) / "draft"
        draft.write_bytes(hashlib.sha256(payload).digest() + payload)
        draft.replace(home / f"{name}.{key}.kernel")
    with contextlib.suppress(OSError):  # another process may be tidying too
        for old in sorted(home.glob(f"{name}.*.kernel"), key=lambda path: -path.stat().st_mtime)[_KEPT:]:
            old.unlink()
            old.with_suffix(".lock").unlink(missing_ok=True)
