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


class LearnedNothingError(UserError):
    """Training ended with a model of no use."""

    def __str__(self) -> str:
        finding, lr = self.args
        return (
            f"The model has learned nothing, and is not kept: on its own training sentences "
            f"{finding}. Try more epochs, or a learning rate other than {lr:g}. "
            "`cwrnn inspect` shows whether the labels were read as you meant them."
        )
