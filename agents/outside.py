"""Policies written in Python, and the `module:function` that names one.

Only `import_function` runs a user's code, and only the command line and Python calls reach it. A name that was read
from a file goes to `registry.agent_of`, which refuses it.
"""

import hashlib
import importlib
import inspect
import os
import re
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from importlib.util import module_from_spec, spec_from_file_location
from numbers import Integral
from pathlib import Path
from types import ModuleType
from typing import Any

from ..scenarios import InputError
from ..sim.core.state import MAX_FIGHTERS
from ..sim.language.names import fold, suggestion
from ..sim.language.translation import tr
from .runtime.spaces import VERSIONS

_CODE = re.compile(r"(.+\.py|[^\W\d]\w*(?:\.\w+)*):([^\W\d]\w*(?:\.\w+)*)")
# These agents take a setting after a colon. A module of such a name is given as its file.
_TAKE_A_SETTING = {"search", "recherche", "level", "niveau", "master", "maitre", "python"}


@dataclass(frozen=True, eq=False, repr=False)
class PythonPolicy:
    """Given a batch of observations, `function` returns an action for each."""

    name: str
    function: Callable[..., Any]
    max_fighters: int | None = None
    version: int = 0
    source: str | None = None  # the `module:function` that it was imported as
    file: Path | None = None

    @cached_property
    def wants_info(self) -> bool:
        with suppress(TypeError, ValueError):  # a function written in C may have no signature
            return "info" in inspect.signature(self.function).parameters
        return False

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if self.source is None:
            return self.function(*arguments, **keywords)
        with _blaming(self.source):
            return self.function(*arguments, **keywords)

    def __repr__(self) -> str:
        return f"<policy {self.name}>"

    def __reduce_ex__(self, protocol: Any) -> Any:
        """Another process imports it for itself."""
        return (_imported_as, (self.source, self.name)) if self.source else super().__reduce_ex__(protocol)


def as_policy(
    function: Callable[..., Any], *, name: str | None = None, max_fighters: int | None = None, version: int = 0
) -> PythonPolicy:
    """An agent that sees what it was trained on: `max_fighters` rows, in that `version` of the environments."""
    if not callable(function):
        raise InputError(tr("a policy is a function of observations."))
    if name is not None and not (isinstance(name, str) and name.strip()):
        raise InputError(tr("a policy's name is a text, and not an empty one."))
    if max_fighters is not None and not (isinstance(max_fighters, Integral) and 2 <= int(max_fighters) <= MAX_FIGHTERS):
        template = "{name} cannot be {value}. Give a whole number from {low} to {high}."
        raise InputError(tr(template, name="max_fighters", value=repr(max_fighters), low=2, high=MAX_FIGHTERS))
    if version not in VERSIONS:
        template = "{name} cannot be {value}. Give a whole number from {low} to {high}."
        raise InputError(tr(template, name="version", value=repr(version), low=VERSIONS[0], high=VERSIONS[-1]))
    name = name or f"python:{getattr(function, '__name__', type(function).__name__)}"
    return PythonPolicy(name, function, max_fighters and int(max_fighters), version)


def told_apart(agents: Sequence[Any]) -> list[Any]:
    """Different functions of one name, such as lambdas, are numbered."""
    given = {id(agent): agent for agent in agents if callable(agent)}
    policies = {key: one if isinstance(one, PythonPolicy) else as_policy(one) for key, one in given.items()}
    totals, seen = Counter(policy.name for policy in policies.values()), Counter[str]()
    for key, policy in policies.items():
        if totals[policy.name] > 1:
            seen[policy.name] += 1
            given[key] = replace(policy, name=f"{policy.name} ({seen[policy.name]})")
    return [given.get(id(agent), agent) for agent in agents]


def names_code(text: str) -> bool:
    found = _CODE.fullmatch(text)
    return bool(found) and fold(found[1]) not in _TAKE_A_SETTING and not os.path.isfile(text)  # noqa: PTH113


def imported(agent: Any) -> Any:
    """The policy that a `module:function` names. Any other agent comes back as it is."""
    if not isinstance(agent, str) or not names_code(agent):
        return agent
    module, found = _located(agent)
    policy = found if isinstance(found, PythonPolicy) else as_policy(found)
    name = agent if policy.name.startswith("python:") else policy.name
    file = Path(module.__file__).resolve() if getattr(module, "__file__", None) else None  # pyright: ignore[reportArgumentType]
    return replace(policy, name=name, source=agent, file=file)


def _imported_as(source: str, name: str) -> PythonPolicy:
    return replace(imported(source), name=name)


def import_function(text: str) -> Callable[..., Any]:
    """Whatever it raises becomes one message."""
    return _blaming(text)(_located(text)[1])


def _located(text: str) -> tuple[ModuleType, Callable[..., Any]]:
    where, _, name = text.rpartition(":")
    with _blaming(text):
        module = _from_file(Path(where), text) if where.endswith(".py") else _from_name(where, text)
    try:
        found = reduce(getattr, name.split("."), module)
    except AttributeError:
        hint = suggestion(name, [key for key, value in vars(module).items() if callable(value) and key[0] != "_"])
        raise InputError(tr('{module} has no "{name}". {hint}', module=where, name=name, hint=hint)) from None
    if not callable(found):
        raise InputError(tr("{name} is not a function. Name one.", name=text))
    return module, found


def _from_name(name: str, text: str) -> ModuleType:
    """The current folder is looked in first, as `python -m` does."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    importlib.invalidate_caches()
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        template = '{name}: there is no module "{module}" here. Install it, or give its file, as in mine.py:act.'
        raise InputError(tr(template, name=text, module=name)) from None


def _from_file(path: Path, text: str) -> ModuleType:
    """It runs once, and may import the files beside it."""
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        raise InputError(tr("{name}: there is no file {path}. Check the path.", name=text, path=path))
    path = path.resolve()
    if (name := f"_rixe_{hashlib.sha256(bytes(path)).hexdigest()[:16]}") not in sys.modules:
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))
        spec: Any = spec_from_file_location(name, path)
        sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


@contextmanager
def _blaming(source: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [
            frame
            for frame in frames
            if frame.filename != __file__ and not re.search("importlib|contextlib", frame.filename)
        ]
        where = f" ({tr('{file}, line {line}', file=own[0].filename, line=own[0].lineno)})" if own else ""
        reason = f"{type(error).__name__}: {' '.join(str(error).split())}{where}"
        raise InputError(
            tr("{name} failed with {reason}. Mend it, and run this again.", name=source, reason=reason)
        ) from error
