"""Copia's own network and searches on torch. It needs no other library but numpy."""
