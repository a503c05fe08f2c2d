"""Finding plugins and calling them. Their authors import `workbench.plugin_api`."""

from workbench.plugins.hooks import hookimpl

__all__ = ["hookimpl"]
