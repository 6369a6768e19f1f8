"""Find the layers of any model from what it computes, whichever library it is written in."""

import math
from typing import NamedTuple

from gdlab.diagnosis.traces import LOOPS, PRODUCTS, Operation, Trace
from gdlab.engine.snapshots import within


class Layer(NamedTuple):
    """A product of one array of weights with something else. Values go by their numbers."""

    weight: int
    input: int
    output: int
    input_axis: int  # along which the input's neurons or columns lie
    fan_in: int
    depth: int  # from 1
    feeder: "Layer | None"  # the deepest layer that the input has come through


def layers_of(trace: Trace) -> list[Layer]:
    layers: list[Layer] = []
    deepest: dict[int, Layer] = {}
    for operation in trace.operations:
        feeders = [deepest[x] for x in operation.inputs if x in deepest]
        last = max(feeders, key=lambda layer: layer.depth, default=None)
        if layer := _layer(trace, operation, last):
            layers.append(last := layer)
        if last:
            deepest |= dict.fromkeys(operation.outputs, last)
    return layers


def _layer(trace: Trace, operation: Operation, feeder: Layer | None) -> Layer | None:
    if operation.primitive not in PRODUCTS or not trace.shape(operation.outputs[0]):
        return None
    dimensions = operation.equation.params["dimension_numbers"]
    for side in (1, 0):
        weight, other = trace.origin(operation.inputs[side]), operation.inputs[1 - side]
        if weight in trace.maker and trace.maker[weight].primitive == "pad":
            weight = trace.origin(trace.maker[weight].inputs[0])
        if weight not in trace.weights or trace.origin(other) == weight:
            continue
        if operation.primitive == "dot_general":
            axes = dimensions[0][1 - side]
            fan_in = math.prod(trace.shape(other)[axis] for axis in axes)
        else:
            axes, shape = dimensions.lhs_spec[1:2], trace.shape(operation.inputs[1])
            fan_in = math.prod(shape) // shape[dimensions.rhs_spec[0]]
        if axes:
            depth = feeder.depth + 1 if feeder else 1
            return Layer(weight, other, operation.outputs[0], axes[-1], fan_in, depth, feeder)
    return None


def hidden(layers: list[Layer]) -> list[Layer]:
    deepest = max((layer.depth for layer in layers), default=0)
    return [layer for layer in layers if layer.depth < deepest]


def recurrences(trace: Trace) -> list[Operation]:
    """Loops with a layer inside."""
    return [
        operation
        for operation in trace.operations
        if operation.primitive in LOOPS
        and trace.weights_in(operation.outputs[0])
        and any(each.primitive.name in PRODUCTS for each in within(operation.equation))
    ]


def is_network(trace: Trace) -> bool:
    """Whether weights multiply weights, as in a hidden layer or a factorised table."""
    for operation in trace.operations:
        parts = [trace.weights_in(value) for value in operation.inputs]
        ranks = [len(trace.shape(value)) for value in operation.outputs]
        if operation.primitive in PRODUCTS and all(parts) and ranks[0]:
            return True
        if operation.primitive == "mul" and all(parts) and ranks[0] > 1:
            is_apart = not parts[0] & parts[1]
            if is_apart and all(trace.shape(value) for value in operation.inputs):
                return True
    return bool(recurrences(trace))


def squashings(trace: Trace) -> list[Operation]:
    """Each tanh or sigmoid, unless it only gates another signal, as it does in GELU or SiLU."""

    def made_by(value: int, primitive: str) -> tuple[int, ...]:
        maker = trace.maker.get(value)
        return maker.inputs if maker and maker.primitive == primitive else ()

    def squashes(operation: Operation) -> bool:
        if operation.primitive == "div" and not trace.sources[operation.inputs[0]]:
            return any(made_by(term, "exp") for term in made_by(operation.inputs[1], "add"))
        return operation.primitive in ("tanh", "logistic")

    def only_rescales(operation: Operation) -> bool:
        is_affine = operation.primitive in ("add", "mul")
        return is_affine and not all(trace.sources[value] for value in operation.inputs)

    def is_gate(value: int) -> bool:
        return any(
            user.primitive == "mul"
            and all(trace.weights_in(x) and trace.origin(x) in trace.maker for x in user.inputs)
            for user in trace.downstream(value, only_rescales)
        )

    return [
        operation
        for operation in trace.operations
        if squashes(operation)
        and trace.weights_in(operation.outputs[0])
        and not is_gate(operation.outputs[0])
    ]
