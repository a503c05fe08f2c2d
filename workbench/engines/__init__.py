"""Sentences in, checked candidates out."""
