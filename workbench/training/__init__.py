"""Teaching a translation model: what a trainer is given, what it leaves, and the data in between."""
