"""Finding a device, and the arithmetic that we ask of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import jax

from theano_cwrnn.errors import UserError
from theano_cwrnn.extras import how_to_install

HOST_BUDGET = 2**31  # bytes, where a device does not say what it has


def find(device: str) -> Any:
    """JAX's handle for "gpu" or "jax-cpu". Neither ever stands in for the other."""
    try:
        return jax.devices(device.removeprefix("jax-"))[0]
    except RuntimeError as error:
        raise UserError(
            f"JAX finds no {device} device, so nothing was trained. It says: {error}\n"
            f"A GPU needs NVIDIA's driver and the gpu extra. {how_to_install('gpu')}\n"
            "The device jax-cpu runs the same path with no GPU."
        ) from None


def memory_budget(handle: Any) -> int:
    """The bytes that one call may plan to use."""
    return int((handle.memory_stats() or {}).get("bytes_limit", 2 * HOST_BUDGET)) // 2


@contextmanager
def in_float32(handle: Any) -> Iterator[None]:
    """Left alone, a GPU would round a product's factors to TensorFloat's 10 bits."""
    with jax.default_device(handle), jax.enable_x64(False), jax.default_matmul_precision("highest"):
        yield
