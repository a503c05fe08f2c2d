"""The SQLite file that holds a book and all work on it."""
