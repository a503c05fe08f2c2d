"""The failure that users are shown."""


class CopiaError(Exception):
    """Something the user can put right. The message is one sentence: the cause, then the way out."""
