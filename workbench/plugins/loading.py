"""Finding the plugins and asking them, so that a broken one never stops the rest."""

import importlib.util
import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import Protocol, TypeVar

import pluggy

from workbench.plugins import hooks

# A wheel carries the first-party plugins inside this package; a checkout keeps them at its top.
_PACKED = Path(__file__).with_name("shipped")
_SHIPPED = _PACKED if _PACKED.is_dir() else Path(__file__).parents[2] / "plugins"


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


Part = TypeVar("Part", bound=Keyed)


class Plugins:
    def __init__(self) -> None:
        self.problems: dict[str, str] = {}  # a sentence for each plugin that is left out
        self._registry = pluggy.PluginManager(hooks.PROJECT)
        self._registry.add_hookspecs(hooks)
        for name, load in _found():
            with self._reporting(name):
                self._registry.register(load(), name)
                self._check_hooks(name)

    @property
    def modules(self) -> dict[str, object]:
        return dict(self._registry.list_name_plugin())

    def parts(self, hook: str, kind: type[Part], taken: Iterable[str]) -> dict[str, list[Part]]:
        """What each plugin adds through a hook. One that gives another kind, or a taken key, is left out."""
        found, keys = {}, set(taken)
        for offer in getattr(self._registry.hook, hook).get_hookimpls():
            with self._reporting(offer.plugin_name):
                offered, own = list(offer.function()), set[str]()
                for part in offered:
                    if not isinstance(part, kind):
                        raise TypeError(f"{hook} gave a {type(part).__name__}, not a {kind.__name__}")
                    if not (part.key.isidentifier() and part.key.islower()):
                        raise ValueError(f"the key {part.key} is not in snake_case")
                    if part.key in keys | own:
                        raise ValueError(f"the key {part.key} is taken")
                    own.add(part.key)
                keys |= own
                found[offer.plugin_name] = offered
        return found

    def _check_hooks(self, name: str) -> None:
        try:
            self._registry.check_pending()
        except pluggy.PluginValidationError:
            self._registry.unregister(name=name)
            raise

    @contextmanager
    def _reporting(self, name: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            problem = f"The plugin {name} is left out ({cause}); update it or uninstall it."
            if self.problems.get(name) != problem:
                logging.getLogger(__name__).warning(problem)
            self.problems[name] = problem


@cache
def installed() -> Plugins:
    return Plugins()


def _found() -> Iterator[tuple[str, Callable[[], object]]]:
    for path in sorted(_SHIPPED.glob("copia_*/__init__.py")):
        yield path.parent.name.removeprefix("copia_"), partial(_imported, path)
    for entry in sorted(entry_points(group=hooks.PROJECT), key=lambda entry: entry.name):
        yield entry.name, entry.load


def _imported(path: Path) -> object:
    spec = importlib.util.spec_from_file_location(path.parent.name, path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
