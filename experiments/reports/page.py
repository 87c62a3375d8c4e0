"""Filling in a template. Each page extends base.html, which gives its layout, its style and its policy."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...sim.core.version import ENGINE_VERSION
from ...sim.language.translation import figure, language, tr
from ..statistics.verdict import chance, percent, with_interval

if TYPE_CHECKING:
    from jinja2 import Environment

TEMPLATES = Path(__file__).parent / "templates"


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    script = (TEMPLATES / "player.js").read_text(encoding="utf-8")
    shared: dict[str, Any] = {
        helper.__name__: helper for helper in (tr, figure, language, chance, percent, with_interval, zip)
    }
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    environment.globals.update(shared, script=script, script_digest=digest, engine_version=ENGINE_VERSION)
    return environment


def render(template: str, *, kind: str, title: str, facts: list[str], verdict: list[str], **values: Any) -> str:
    """`kind` stands above the title and `facts` below it. `verdict` is a headline with the lines that follow it."""
    page = _environment().get_template(template)
    return page.render(kind=kind, title=title, facts=facts, verdict=verdict, **values)
