"""Copia, a workbench for literary translation. The Python API is `workbench.jobs`."""

__version__ = "0.1.0"
