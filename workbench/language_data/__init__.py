"""Taggers, bilingual dictionaries and spelling dictionaries: finding, fetching and reading them."""
