"""Writing the draft in place."""
