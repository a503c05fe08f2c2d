"""A project held in memory for reading and editing. Nothing here knows Qt."""
