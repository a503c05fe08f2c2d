"""Books, their segments and inline marks, and what differs by language."""
