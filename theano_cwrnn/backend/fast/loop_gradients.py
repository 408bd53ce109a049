"""The gradient of a `Loop`, which leaves each weight's share to one product after the loop."""

from functools import reduce
from operator import add
from typing import Any

from pytensor.gradient import DisconnectedType, disconnected_grad, disconnected_type, grad
from pytensor.graph import Apply

from theano_cwrnn.backend.fast.loops import Loop, Step
from theano_cwrnn.backend.fast.products import Product
from theano_cwrnn.backend.graph import rebuild
from theano_cwrnn.backend.library import T, Variable


class DifferentiableLoop(Loop):
    """A forward loop that also records what its gradient needs: old states and products."""

    def __init__(self, step: Step) -> None:
        self.bare = step
        recorded = [*step.results, *step.state, *step.products]
        super().__init__(Step(step.items, step.state, step.invariants, recorded))

    def connection_pattern(self, node: Apply) -> list[list[bool]]:
        return [[_is_real(given)] * len(node.outputs) for given in node.inputs]

    def pullback(self, inputs: Any, traces: Any, trace_gradients: Any) -> list[Variable]:
        step, products, n = self.bare, self.bare.products, len(self.bare.state)
        sequences, initial, invariants = step.split(inputs)
        backward, wrt = _backward_step(step)
        arriving = [
            T.zeros_like(trace) if isinstance(gradient.type, DisconnectedType) else gradient
            for trace, gradient in zip(traces[:n], trace_gradients, strict=False)
        ]
        # The backward loop reads what the forward one recorded, and carries the state's gradient.
        recorded = Loop(backward, backwards=True)(
            *sequences, *traces[n:], *arriving, *map(T.zeros_like, initial), *invariants,
            return_list=True,
        )  # fmt: skip
        by_turn = dict(zip(wrt, recorded, strict=False))
        lefts = dict(zip(step.state, traces[n:], strict=False))
        lefts |= zip(_lefts(step), recorded[len(wrt) :], strict=True)

        # A matrix's gradient sums outer(left, gradient) over the turns: one product of two traces.
        given = dict(zip(step.invariants, invariants, strict=True))
        gradients = {item: by_turn[item] for item in step.items if item in by_turn}
        gradients |= {old: by_turn[old][0] for old in step.state}
        for weight in filter(_is_real, step.invariants):
            shares = [by_turn[weight].sum(axis=0)] if weight in by_turn else []
            for product in products:
                left, right = product.owner.inputs[:2]
                if right is weight:
                    shares.append(Product()(_rows(lefts[left]).T, _rows(by_turn[product])))
            gradients[weight] = reduce(add, shares) if shares else T.zeros_like(given[weight])
        return [gradients.get(variable, disconnected_type()) for variable in step.inputs]


def _backward_step(step: Step) -> tuple[Step, list[Variable]]:
    """The step that carries gradients back a turn, and what its first results are gradients of."""
    products = step.products

    # Each product's own result was recorded; its matrix gets no gradient inside the loop.
    def detach(node: Apply, inputs: list[Variable]) -> list[Variable] | None:
        if node.outputs[0] not in products:
            return None
        return [Product()(inputs[0], disconnected_grad(inputs[1]), *inputs[2:])]

    detached = rebuild([*step.results, *products], detach)
    results, inner_products = detached[: len(step.results)], detached[len(step.results) :]
    arriving, carried = ([new.type() for new in results] for _ in range(2))
    # A known gradient would replace, not join, what one result passes to another; hence the copies.
    known = {new.copy(): a + c for new, a, c in zip(results, arriving, carried, strict=True)}
    others = [*filter(_is_real, [*step.items, *step.invariants])]
    gradients = grad(
        None,
        [*step.state, *inner_products, *others],
        known_grads=known,
        disconnected_inputs="ignore",
        return_disconnected="none",
    )
    found = {
        variable: T.zeros_like(variable) if gradient is None else gradient
        for variable, gradient in zip([*step.state, *products, *others], gradients, strict=True)
        if gradient is not None or variable not in step.invariants
    }
    saved = [product.type() for product in products]
    given = dict(zip([*products, *inner_products], saved * 2, strict=True))
    outputs = rebuild([*found.values(), *_lefts(step)], given=given)
    items = [*step.items, *step.state, *saved, *arriving]
    return Step(items, carried, step.invariants, outputs), list(found)


def _lefts(step: Step) -> list[Variable]:
    """The left operands of products that no trace of the forward loop holds."""
    lefts = dict.fromkeys(product.owner.inputs[0] for product in step.products)
    return [left for left in lefts if left not in step.state]


def _rows(trace: Variable) -> Variable:
    """The rows of all turns, as one matrix."""
    return trace if trace.ndim == 2 else trace.reshape((-1, trace.shape[2]))


def _is_real(variable: Variable) -> bool:
    return bool(variable.dtype.startswith("float"))
