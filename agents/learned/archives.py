"""Plain arrays and a JSON header in an .npz file, read without trusting a byte of it."""

import io
import json
import math
import warnings
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from ...scenarios import InputError
from ...scenarios.files.confinement import refuse_outside
from ...scenarios.files.reading import FORMAT
from ...sim.language.translation import tr

MOST_BYTES = 1_000_000
_MOST_UNPACKED = 8_000_000
_MOST_ARRAYS = 100
_HEADER = "about"

Arrays = dict[str, np.ndarray]


def pack(about: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> bytes:
    header = np.frombuffer(json.dumps({"format": FORMAT, **about}).encode(), np.uint8)
    members: dict[str, Any] = {name: np.ascontiguousarray(array, "<f4") for name, array in arrays.items()}
    members[_HEADER] = header
    np.savez_compressed(file := io.BytesIO(), **members)
    return file.getvalue()


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    refuse_outside(path)
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        template = "{path}: cannot be read ({reason}). Check the path."
        raise InputError(tr(template, path=path, reason=error.strerror)) from None
    if len(content) > most:
        template = "{path}: is over {most} bytes, more than `rixe train` writes. Check the path."
        raise InputError(tr(template, path=path, most=f"{most:,}"))
    return content


def damaged(label: str, reason: str) -> InputError:
    template = "{path}: is damaged, or does not come from `rixe train` ({reason}). Copy it or train it again."
    return InputError(tr(template, path=label, reason=reason))


def unpack(content: bytes, label: str) -> tuple[dict[str, Any], Arrays]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if len(members) > _MOST_ARRAYS or sum(member.file_size for member in members) > _MOST_UNPACKED:
                raise damaged(label, tr("it unpacks to far too much"))
            arrays = {member.filename.removesuffix(".npy"): _array(archive, member) for member in members}
        about = json.loads(arrays.pop(_HEADER).tobytes())
        written = about.get("format", FORMAT)
    except InputError:
        raise
    except Exception:  # zipfile, zlib, NumPy and json raise a dozen kinds between them
        raise damaged(label, tr("it is not an archive of plain arrays")) from None
    if written != FORMAT:
        template = "{path}: has format {theirs}, and this rixe reads format {ours}. Upgrade rixe."
        raise InputError(tr(template, path=label, theirs=str(written)[:20], ours=FORMAT))
    for name, array in arrays.items():
        if not np.isfinite(array).all():
            raise damaged(label, tr("{name} holds values that are not numbers", name=name))
    return about, arrays


def _array(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> np.ndarray:
    """`np.load` would allocate whatever a header claims, and zipfile bounds its output for no other compression."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(member.filename)
    with archive.open(member) as packed:
        file = io.BytesIO(packed.read(member.file_size))
    with warnings.catch_warnings(action="error"):
        np.lib.format.read_magic(file)
        shape, by_columns, dtype = np.lib.format.read_array_header_1_0(file)
    data = file.read()
    wanted = np.dtype("u1" if member.filename == f"{_HEADER}.npy" else "<f4")
    if dtype != wanted or math.prod(shape) * dtype.itemsize != len(data):
        raise ValueError(member.filename)
    return np.frombuffer(data, dtype).reshape(shape, order="F" if by_columns else "C")
