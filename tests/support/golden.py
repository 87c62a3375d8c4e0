"""Texts that must not change unnoticed. `RIXE_UPDATE_GOLDEN=1` rewrites them, to be read and committed."""

import os

from . import ROOT


def assert_golden(path, text):
    file = ROOT / path
    if os.environ.get("RIXE_UPDATE_GOLDEN"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    assert text == file.read_text(encoding="utf-8"), f"{path} is out of date: rerun with RIXE_UPDATE_GOLDEN=1"
