"""The plugin interface. A plugin is a module whose functions are marked with `hookimpl`."""

from workbench.plugins.hooks import hookimpl

__all__ = ["hookimpl"]
