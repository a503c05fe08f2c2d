"""Plain data in, a matplotlib figure out: the same drawing for the window, the report and files."""
