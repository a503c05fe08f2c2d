"""Recipes that make a model from the user's books."""
