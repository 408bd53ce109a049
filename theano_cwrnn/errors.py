"""The one exception that is meant for the user's eyes."""


class UserError(Exception):
    """A problem that the user can fix. The message says how, and needs no traceback."""
