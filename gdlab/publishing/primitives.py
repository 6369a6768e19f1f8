"""Unroll a jaxpr into operations on single numbers.

An array that depends on the arguments is held as a NumPy array of `Term`s, so NumPy does all the
reshaping. An array that does not is computed here and now, which is how a factorisation of fixed
data reaches the browser as plain numbers.
"""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from jax import lax
from jax.extend.core import Literal

from gdlab.publishing.places import PublishingError

MOST_OPERATIONS = 20_000

CALLS = {"jit", "pjit", "closed_call", "custom_jvp_call", "custom_vjp_call", "checkpoint", "remat2"}
OPERATORS = {
    **{"add": "+", "add_any": "+", "sub": "-", "mul": "*", "div": "/", "rem": "%"},
    **{"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "===", "ne": "!=="},
    **{"and": "&&", "or": "||"},
}
MATH = "abs sign sqrt exp expm1 log log1p sin cos tan tanh floor ceil"
TEMPLATES = {
    **{name: f"{{}} {sign} {{}}" for name, sign in OPERATORS.items()},
    **{name: f"Math.{name}({{}})" for name in MATH.split()},
    **{name: f"Math.{name}({{}}, {{}})" for name in ("max", "min", "pow", "atan2")},
    "neg": "-{}",
    "not": "!{}",
    "square": "Math.pow({}, 2)",
    "one_minus_square": "(1 + {0}) * (1 - {0})",
    "rsqrt": "1 / Math.sqrt({})",
    "logistic": "1 / (1 + Math.exp(0 - {}))",
    "is_finite": "Number.isFinite({})",
    "clamp": "Math.min(Math.max({0}, {1}), {2})",
}
# JavaScript's arithmetic would turn true into 1, which is not === true.
ON_BOOLEANS = {"add": "or", "max": "or", "mul": "and", "min": "and"}
REDUCTIONS = {"sum": "add", "prod": "mul", "max": "max", "min": "min", "and": "and", "or": "or"}


class Term:
    """One number that is known only in the browser: JavaScript with a gap for each operand."""

    def __init__(self, template: str, operands: tuple[Any, ...] = ()) -> None:
        self.template, self.operands = template, operands


class Program(NamedTuple):
    """Every operation so far, in order. One that is asked for twice is done once."""

    terms: dict[tuple, Term]

    def apply(self, template: str, *operands: Any) -> Any:
        neutral = {"{} + {}": 0, "{} - {}": 0, "{} * {}": 1, "{} / {}": 1}.get(template)
        if neutral is not None and operands[1] == neutral:
            return operands[0]
        if template in ("{} + {}", "{} * {}") and operands[0] == neutral:
            return operands[1]
        if len(self.terms) >= MOST_OPERATIONS:
            raise PublishingError(
                f"it takes over {MOST_OPERATIONS:,} operations: export the function for one row, "
                "or for compressed data"
            )
        key = (template, *(each if isinstance(each, Term) else repr(each) for each in operands))
        return self.terms.setdefault(key, Term(template, operands))

    def each(self, template: str, *arrays: Any) -> np.ndarray:
        apply = np.frompyfunc(functools.partial(self.apply, template), len(arrays), 1)
        return np.asarray(apply(*arrays), dtype=object)

    def fold(self, template: str, array: np.ndarray, axes: Sequence[int]) -> np.ndarray:
        front = np.moveaxis(array, axes, range(len(axes)))
        parts = front.reshape(-1, *front.shape[len(axes) :])
        return functools.reduce(functools.partial(self.each, template), parts)


def unroll(program: Program, closed: Any, arguments: Sequence[np.ndarray]) -> list[np.ndarray]:
    jaxpr = getattr(closed, "jaxpr", closed)
    known = dict(zip(jaxpr.constvars, getattr(closed, "consts", ()), strict=True))
    known |= dict(zip(jaxpr.invars, arguments, strict=True))

    def read(atom: Any) -> np.ndarray:
        aval = atom.aval
        return np.asarray(atom.val, aval.dtype) if isinstance(atom, Literal) else known[atom]

    for equation in jaxpr.eqns:
        outputs = _evaluate(program, equation, [np.asarray(read(x)) for x in equation.invars])
        several = equation.primitive.multiple_results
        known.update(zip(equation.outvars, outputs if several else [outputs], strict=True))
    return [np.asarray(read(atom)) for atom in jaxpr.outvars]


def _evaluate(program: Program, equation: Any, inputs: list[np.ndarray]) -> Any:
    name, options = equation.primitive.name, equation.params
    fixed = [array.dtype != object for array in inputs]
    if name in CALLS:
        return unroll(program, options.get("jaxpr") or options["call_jaxpr"], inputs)
    if name in MOVES:
        return MOVES[name](*inputs, **options)
    if all(fixed):
        return equation.primitive.bind(*inputs, **options)
    if name in ("gather", "dynamic_slice") and all(fixed[1:]):
        return _pick(equation.primitive, *inputs, **options)
    template_of = functools.partial(
        _template, options, equation.invars[0].aval.dtype, equation.outvars[0].aval.dtype
    )
    if name == "dot_general":
        times, plus = template_of("mul"), template_of("add")
        return _dot(program, times, plus, inputs, options["dimension_numbers"])
    if name.startswith("reduce_") and (operation := REDUCTIONS.get(name.removeprefix("reduce_"))):
        return program.fold(template_of(operation), inputs[0], options["axes"])
    if name == "select_n" and fixed[0]:
        return np.choose(inputs[0].astype(int), [case.astype(object) for case in inputs[1:]])
    template = template_of(name)
    return inputs[0] if template == "{}" else program.each(template, *inputs)


def _template(options: dict[str, Any], given: np.dtype, wanted: np.dtype, name: str) -> str:
    if wanted.kind not in "bi" and wanted != np.float64:
        raise PublishingError(f"{name} gives {wanted}, and JavaScript computes in float64")
    if name == "convert_element_type":
        changes = {"bf": "Number({})", "bi": "Number({})", "fi": "Math.trunc({})"}
        changes |= {"fb": "{} !== 0", "ib": "{} !== 0"}
        return changes.get(given.kind + wanted.kind, "{}")
    if name == "integer_pow":
        return "{}" if options["y"] == 1 else f"Math.pow({{}}, {options['y']})"
    if name == "select_n" and given.kind == "b":
        return "{0} ? {2} : {1}"
    if name == "round" and options["rounding_method"] == lax.RoundingMethod.TO_NEAREST_EVEN:
        return "roundToEven({})"
    if name == "div" and wanted.kind == "i":
        return "Math.trunc({} / {})"
    if wanted.kind == "b":
        name = ON_BOOLEANS.get(name, name)
    is_bitwise = name in ("and", "or", "not") and given.kind != "b"
    if name not in TEMPLATES or is_bitwise:
        raise PublishingError(f"the primitive {name!r} on {given} has no JavaScript")
    return TEMPLATES[name]


def _pick(primitive: Any, x: np.ndarray, *indices: np.ndarray, **options: Any) -> np.ndarray:
    """Have JAX choose among the elements' places. The last place holds what fills a gap."""
    elements = np.append(x, np.array(options.get("fill_value")))
    if "fill_value" in options:
        options["fill_value"] = -1
    places = np.arange(x.size).reshape(x.shape)
    return elements[np.asarray(primitive.bind(places, *indices, **options))]


def _dot(program: Program, times: str, plus: str, inputs: Any, dimensions: Any) -> np.ndarray:
    def arranged(array: np.ndarray, summed: Any, batch: Any) -> tuple[np.ndarray, list[int]]:
        free = [axis for axis in range(array.ndim) if axis not in (*summed, *batch)]
        sizes = [math.prod(array.shape[axis] for axis in axes) for axes in (batch, free, summed)]
        shape = [array.shape[axis] for axis in free]
        return array.transpose(*batch, *free, *summed).reshape(sizes), shape

    (left, right), (summed, batch) = inputs, dimensions
    a, rows = arranged(left, summed[0], batch[0])
    b, columns = arranged(right, summed[1], batch[1])
    sums = program.fold(plus, program.each(times, a[:, :, None], b[:, None]), [3])
    return sums.reshape([left.shape[axis] for axis in batch[0]] + rows + columns)


def _broadcast(x: np.ndarray, *, shape: Any, broadcast_dimensions: Any, **_: Any) -> np.ndarray:
    sizes = dict(zip(broadcast_dimensions, x.shape, strict=True))
    return np.broadcast_to(x.reshape([sizes.get(axis, 1) for axis in range(len(shape))]), shape)


def _slice(x: np.ndarray, *, start_indices: Any, limit_indices: Any, strides: Any) -> np.ndarray:
    return x[tuple(map(slice, start_indices, limit_indices, strides or [1] * x.ndim))]


def _pad(x: np.ndarray, value: np.ndarray, *, padding_config: Any) -> np.ndarray:
    places = lax.pad(np.arange(x.size).reshape(x.shape), np.int64(-1), padding_config)
    return np.append(x, value)[np.asarray(places)]


# Primitives that only move numbers about.
MOVES: dict[str, Callable[..., Any]] = {
    "broadcast_in_dim": _broadcast,
    "slice": _slice,
    "pad": _pad,
    "reshape": lambda x, new_sizes, dimensions, **_: x.transpose(
        dimensions or range(x.ndim)
    ).reshape(new_sizes),
    "squeeze": lambda x, dimensions: x.squeeze(tuple(dimensions)),
    "transpose": lambda x, permutation: x.transpose(permutation),
    "rev": lambda x, dimensions: np.flip(x, dimensions),
    "concatenate": lambda *parts, dimension: np.concatenate(parts, dimension),
    "stack": lambda *parts, axis: np.stack(parts, axis),
    "unstack": lambda x, axis: list(np.moveaxis(x, axis, 0)),
    "split": lambda x, sizes, axis: np.split(x, np.cumsum(sizes)[:-1], axis),
    "tile": lambda x, reps: np.tile(x, reps),
    "copy": lambda x: x,
    "stop_gradient": lambda x: x,
}
