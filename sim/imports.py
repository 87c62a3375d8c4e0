"""Hooks into Python's imports. They load no library, so that the command line can listen for Ctrl-C first."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def when_imported(name: str, then: Callable[[ModuleType], None]) -> None:
    """Call `then` with a module as soon as anyone has imported it."""
    if name in sys.modules:
        then(import_module(name))
    else:
        sys.meta_path.insert(0, _Watcher(name, then))


class _Watcher:
    def __init__(self, name: str, then: Callable[[ModuleType], None]) -> None:
        self._name, self._then = name, then

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name != self._name:
            return None
        others = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec: Any = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec:
            execute = spec.loader.exec_module

            def execute_then(module: ModuleType) -> None:
                execute(module)
                if module.__name__ == name:  # a loader may serve other modules too
                    self._then(module)

            spec.loader.exec_module = execute_then
        return spec


class Aliases:
    """For `sys.meta_path`: modules that hold the names of other modules."""

    def __init__(self, targets: Mapping[str, str]) -> None:
        self._targets = targets

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if name in self._targets else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names = vars(import_module(self._targets[module.__name__]))
        vars(module).update({name: value for name, value in names.items() if not name.startswith("__")})
