"""One module a file format, reader and writer together."""
