"""The exceptions that are meant for the user's eyes."""


class UserError(Exception):
    """A problem that the user can fix. The message says how, and needs no traceback."""


class DivergedError(UserError):
    """Training blew up."""

    def __str__(self) -> str:
        epoch, loss, lr = self.args
        return (
            f"Training diverged in epoch {epoch}: the loss is {loss:.4g}. "
            f"Try a learning rate below {lr:g}."
        )
