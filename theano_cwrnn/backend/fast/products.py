"""Matrix products: on our kernels, only where wanted, and added to a weight in place."""

from functools import reduce
from operator import and_, mul
from typing import Any

import numpy as np
from pytensor import scalar
from pytensor.gradient import disconnected_type
from pytensor.graph import Apply
from pytensor.graph.replace import _vectorize_node
from pytensor.tensor.elemwise import DimShuffle
from pytensor.tensor.math import Dot

from theano_cwrnn.backend.fast.linking import ABSENT, jit
from theano_cwrnn.backend.fast.operation import NumbaOp, made_by
from theano_cwrnn.backend.fast.product_kernels import add_product, row_product
from theano_cwrnn.backend.fast.transposed_kernel import product_transposed
from theano_cwrnn.backend.library import T, Variable


@jit
def _require(fits: bool) -> None:
    if not fits:  # the kernels would read past the end of an array
        raise ValueError("The shapes in a matrix product do not fit.")


@jit
def _product(a: Any, b: Any, wanted: Any = ABSENT, group: int = 1) -> Any:
    _require(a.shape[-1] == b.shape[0])
    c = np.zeros((*a.shape[:-1], b.shape[1]), np.float32)
    b = np.ascontiguousarray(b)
    if a.ndim == 1 or len(a) == 1:
        row_product(b.shape[1], len(b), a, b, c, wanted)
    else:
        add_product(len(a), b.shape[1], len(b), 1.0, a, b, c, wanted, group, ABSENT)
    return c


@jit
def _product_where(a: Any, b: Any, wanted: Any) -> Any:
    group, extra = divmod(len(a), len(wanted)) if a.ndim == 2 else (1, 0)
    _require(wanted.ndim == a.ndim and wanted.shape[-1] == b.shape[1] and extra == 0)
    return _product(a, b, np.ascontiguousarray(wanted), group)


@jit
def _product_transposed(a: Any, b: Any) -> Any:
    _require(a.shape[-1] == b.shape[1])
    c = np.empty((*a.shape[:-1], len(b)), np.float32)
    a, b = np.ascontiguousarray(a), np.ascontiguousarray(b)
    product_transposed(len(a) if a.ndim == 2 else 1, len(b), b.shape[1], a, b, c)
    return c


@jit
def _add_product(c: Any, scale: Any, a: Any, b: Any, mask: Any = ABSENT) -> Any:
    _require(a.shape[1] == len(b) and c.shape == (len(a), b.shape[1]))
    b, c = np.ascontiguousarray(b), np.ascontiguousarray(c)
    add_product(len(a), b.shape[1], len(b), scale.item(), a, b, c, ABSENT, 1, mask)
    return c


@jit
def _add_masked_product(c: Any, scale: Any, a: Any, b: Any, mask: Any) -> Any:
    _require(mask.shape == c.shape)
    mask = np.ascontiguousarray(mask)
    return _add_product(c, scale, a, b, mask)


class Product(NumbaOp):
    """``a @ b`` for a vector or matrix a.

    A third input marks the entries that anyone reads. Each of its rows may cover several.
    """

    __props__ = ()

    def make_node(self, a: Variable, b: Variable, *wanted: Variable) -> Apply:
        return Apply(self, [a, b, *wanted], [T.tensor(dtype="float32", shape=(None,) * a.ndim)])

    def pullback(self, inputs: Any, _: Any, gradients: Any) -> list[Variable]:
        a, b, *wanted = inputs
        (gradient,) = gradients
        by_b = Product()(T.atleast_2d(a).T, T.atleast_2d(gradient))
        return [ProductTransposed()(gradient, b), by_b, *(disconnected_type() for _ in wanted)]

    def connection_pattern(self, node: Apply) -> list[list[bool]]:
        return [[position < 2] for position in range(len(node.inputs))]

    def jitted(self, node: Apply) -> Any:
        return _product_where if len(node.inputs) == 3 else _product


@_vectorize_node.register(Product)
def _vectorize(op: Product, _: Apply, *inputs: Variable) -> Apply:
    return op.make_node(*inputs)


class ProductTransposed(NumbaOp):
    """``a @ b.T``, which gradients need."""

    __props__ = ()
    make_node = Product.make_node

    def jitted(self, node: Apply) -> Any:
        return _product_transposed


class AddProduct(NumbaOp):
    """``c += scale * (a @ b)`` in place. A fifth input masks the product."""

    __props__ = ()
    destroy_map = {0: [0]}  # noqa: RUF012

    def make_node(self, c: Variable, *operands: Variable) -> Apply:
        return Apply(self, [c, *operands], [c.type()])

    def jitted(self, node: Apply) -> Any:
        return _add_masked_product if len(node.inputs) == 5 else _add_product


def use_products(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
    """Turn a float32 ``dot`` into a `Product`."""
    if isinstance(node.op, Dot) and all(x.dtype == "float32" for x in inputs):
        return [Product()(*inputs)]
    # The library writes a vector's product as that of a matrix with one row.
    if _shuffles(node.outputs[0], (1,)) and made_by(inputs[0], Product):
        row, b = inputs[0].owner.inputs
        if _shuffles(row, ("x", 0)):
            return [Product()(row.owner.inputs[0], b)]
    return None


def update_in_place(weight: Variable, updated: Variable) -> Variable:
    """Turn ``weight - scalars * masks * (a @ b)`` into one pass over the weight."""
    if not made_by(updated, scalar.Sub) or updated.owner.inputs[0] is not weight:
        return updated
    factors = _factors(updated.owner.inputs[1])
    scalars = [x.dimshuffle() for x in factors if all(x.broadcastable)]
    masks = [x for x in factors if x.dtype == "bool" and not any(x.broadcastable)]
    products = [x for x in factors if made_by(x, Product) and x.ndim == 2]
    if len(products) != 1 or len(scalars) + len(masks) + 1 != len(factors):
        return updated
    scale = -reduce(mul, scalars, T.constant(np.float32(1)))
    mask = [reduce(and_, masks)] if masks else []
    return AddProduct()(weight, scale.astype("float32"), *products[0].owner.inputs[:2], *mask)


def _factors(variable: Variable) -> list[Variable]:
    if not made_by(variable, scalar.Mul):
        return [variable]
    return [factor for operand in variable.owner.inputs for factor in _factors(operand)]


def _shuffles(variable: Variable, order: tuple[int | str, ...]) -> bool:
    return made_by(variable, DimShuffle) and tuple(variable.owner.op.new_order) == order
