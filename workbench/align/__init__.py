"""Two texts in, links out."""
