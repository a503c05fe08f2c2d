"""Finding the plugins and asking them, so that a broken one never stops the rest."""

import importlib.util
import logging
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from types import SimpleNamespace
from typing import Protocol, TypeVar

import pluggy

from workbench.plugins import hooks

BUILT_IN = hooks.PROJECT  # in place of a plugin's name

# A wheel carries the first-party plugins inside this package; a checkout keeps them at its top.
_PACKED = Path(__file__).with_name("shipped")
_SHIPPED = _PACKED if _PACKED.is_dir() else Path(__file__).parents[2] / "plugins"


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


Part = TypeVar("Part", bound=Keyed)
Hook = Callable[[], Iterable[object]]


class Plugins:
    """No plugin is looked for until something is asked for that Copia itself does not have."""

    def __init__(self) -> None:
        self.problems: dict[str, str] = {}  # by plugin, why it or some of its parts are left out
        self._registry = pluggy.PluginManager(hooks.PROJECT)
        self._registry.add_hookspecs(hooks)
        self._modules: dict[str, object] = {}
        self._unloaded = _found()
        self._loading, self._registering = threading.RLock(), threading.Lock()

    @property
    def modules(self) -> dict[str, object]:
        with self._loading:
            for name, load in self._unloaded:
                with self._reporting(name, "is left out"):
                    self._register(name, load())
            return dict(self._modules)

    def parts(
        self, hook: str, kind: type[Part], taken: Iterable[str] = (), *, built_in: Hook | None = None
    ) -> dict[str, list[Part]]:
        """What each plugin adds through a hook. One that gives another kind, or a taken key, is left out.

        `built_in` is Copia's own `hookimpl`. Its parts come first, under `BUILT_IN`.
        """
        found: dict[str, list[Part]] = {}
        for name, part in self.each(hook, kind, taken, built_in=built_in):
            found.setdefault(name, []).append(part)
        return found

    def each(
        self,
        hook: str,
        kind: type[Part],
        taken: Iterable[str] = (),
        *,
        built_in: Hook | None = None,
        claims: Callable[[Part], Iterable[str]] = lambda _: (),
    ) -> Iterator[tuple[str, Part]]:
        """`parts` one at a time, with the plugin's name: stopping at a built-in one loads no plugin.

        `claims` gives what a part must have to itself, besides its key.
        """
        keys = {f"the key {key}" for key in taken}

        def offered(name: str, registered: str) -> list[tuple[str, Part]]:
            offers = getattr(self._registry.hook, hook).get_hookimpls()
            parts = [part for each in offers if each.plugin_name == registered for part in each.function()]
            own = set[str]()
            for part in parts:
                if not isinstance(part, kind):
                    raise TypeError(f"{hook} gave a {type(part).__name__}, not a {kind.__name__}")
                if not (part.key.isidentifier() and part.key.islower()):
                    raise ValueError(f"the key {part.key} is not in snake_case")
                for claim in (f"the key {part.key}", *claims(part)):
                    if claim in keys or claim in own:
                        raise ValueError(f"{claim} is taken")
                    own.add(claim)
            keys.update(own)
            return [(name, part) for part in parts]

        if built_in:
            registered = f"{BUILT_IN}={hook}"  # which no entry point can be called
            with self._registering:
                if not self._registry.has_plugin(registered):
                    self._registry.register(SimpleNamespace(**{hook: built_in}), registered)
            yield from offered(BUILT_IN, registered)
        for name in self.modules:
            found = []
            with self._reporting(name, f"adds no {hook.removeprefix('copia_')}"):
                found = offered(name, name)
            yield from found

    def _register(self, name: str, module: object) -> None:
        if name == BUILT_IN or name in self._modules:
            raise ValueError(f"the name {name} is taken")
        try:
            self._registry.register(module, name)
            self._registry.check_pending()
        except pluggy.PluginValidationError:
            self._registry.unregister(name=name)
            raise
        self._modules[name] = module

    @contextmanager
    def _reporting(self, name: str, outcome: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            problem = f"The plugin {name} {outcome} ({cause}); update it or uninstall it."
            if problem not in (known := self.problems.get(name, "")):
                logging.getLogger(__name__).warning(problem)
                self.problems[name] = f"{known} {problem}".strip()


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
