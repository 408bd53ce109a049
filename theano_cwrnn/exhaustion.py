"""The forms that running out of memory takes."""

import errno

# What the loader and Python say under ``ulimit -v``. Without such a limit they have other causes.
_REFUSALS = ("failed to map segment from shared object", "can't start new thread")


def is_lack_of_memory(error: BaseException | None) -> bool:
    """Whether that is behind this error, which a library may have raised in its place."""
    if error is None:
        return False
    return (
        isinstance(error, MemoryError)
        or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
        or (any(refusal in str(error) for refusal in _REFUSALS) and _address_space_is_limited())
        or is_lack_of_memory(error.__context__)
    )


def _address_space_is_limited() -> bool:
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY
