"""The book in columns that stay aligned."""
