"""Rosters of actors that Foundry VTT has exported: a JSON file, or a folder of them."""

import json
from pathlib import Path
from typing import Any

from ...sim.interface.spec import FighterSpec
from ...sim.language.translation import tr
from ..errors import InputError, Mistakes, Origin, Source, at_line, in_file, located
from .reading import MOST_ITEMS, check_size, read_text, too_long


def holds_actors(path: Path) -> bool:
    return path.suffix.lower() == ".json" or path.is_dir()


def actor_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = (file for file in path.iterdir() if file.suffix.lower() == ".json")
    return sorted(file for file in files if not file.name.startswith(".") and file.name != "manifest.json")


def read_actors(path: Path, spec: type[FighterSpec], mistakes: Mistakes) -> list[tuple[dict[str, Any], Origin]]:
    fighters, files = [], actor_files(path)
    if len(files) > MOST_ITEMS:
        raise too_long(str(path))
    for file in files:
        origin = Origin(Source(str(file), file.parent, file=file))
        with mistakes.gathered("fighter"), in_file(str(file)):
            for actor in _actors_in(file):
                try:
                    fighters.append((spec.from_actor(actor), origin))
                except ValueError as error:
                    raise origin.error("", str(error)) from None
    return fighters


def _actors_in(file: Path) -> list[dict[str, Any]]:
    cure = tr("this is not a Foundry actor. In Foundry, right-click the actor and choose Export Data.")
    try:
        data = json.loads(read_text(file, str(file)))
    except json.JSONDecodeError as error:
        raise InputError(located(at_line(str(file), error.lineno), cure)) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError(located(str(file), cure)) from None
    check_size(data, str(file))
    actors = data if isinstance(data, list) else [data]
    if not all(isinstance(actor, dict) and "name" in actor for actor in actors):
        raise InputError(located(str(file), cure))
    return actors
