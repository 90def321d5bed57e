"""Keep a slip such as `np.mean = 3` from the checker, when both run in one process."""

import sys
from types import ModuleType
from typing import Any, ClassVar

_DELETED = object()
_Values = dict[tuple[ModuleType, str], Any]


class _WatchedModule(ModuleType):
    """Notes the value that a name had before. Comparing every module would be too slow."""

    originals: ClassVar[_Values | None] = None

    def __setattr__(self, name: str, value: Any) -> None:
        _note(self, name)
        ModuleType.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        _note(self, name)
        ModuleType.__delattr__(self, name)


# Python's error messages show this name.
_WatchedModule.__name__ = ModuleType.__name__


def _note(module: ModuleType, name: str) -> None:
    if _WatchedModule.originals is not None and name in module.__dict__:
        _WatchedModule.originals.setdefault((module, name), module.__dict__[name])


class Rebindings:
    """What is assigned to a module's names, or deleted, holds only while this is entered.

    It calls no built-in function, because those are a module's names too.
    """

    def __init__(self) -> None:
        self._values: _Values = {}
        for module in sys.modules.values():
            if type(module) is ModuleType:
                module.__class__ = _WatchedModule

    def __enter__(self) -> None:
        _WatchedModule.originals = {}
        for (module, name), value in self._values.items():
            _note(module, name)
            module.__dict__[name] = value
            if value is _DELETED:
                del module.__dict__[name]

    def __exit__(self, *exception: object) -> None:
        for (module, name), original in (_WatchedModule.originals or {}).items():
            self._values[module, name] = module.__dict__.get(name, _DELETED)
            module.__dict__[name] = original
        _WatchedModule.originals = None
