"""The error that users are meant to read."""


class InputError(ValueError):
    """A file, option or edit that cannot be used. The message names the cause, for the user."""
