"""The one error that the scorer raises on purpose."""


class InputError(ValueError):
    """Input that cannot be scored. The message is fit to show a user."""
