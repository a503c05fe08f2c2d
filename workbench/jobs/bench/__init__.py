"""The window's bench without its widgets: a comparison in a child process, read a page at a time."""
