"""Candidates in, choices out."""
