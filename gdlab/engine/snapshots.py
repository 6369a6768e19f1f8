"""What a function computes now, in a form that is equal to any other that computes the same.

JAX knows a function by its identity. So it would compile each new `lambda` afresh, and would not
notice that a loss reads a value which has since changed. A snapshot goes by a fresh trace instead.
"""

import hashlib
import os
import sys
import weakref
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax.extend.core import ClosedJaxpr, DebugInfo, Jaxpr, Literal, jaxprs_in_params

from gdlab.engine.meshes import NO_MESH, implicit

FIXED_LIBRARIES = ("gdlab", "jax", "optax")
LIBRARY_FOLDERS = tuple(
    f" at {Path(file).parents[depth]}{os.sep}"
    for file, depth in [(__file__, 1), (jax.__file__, 0), (optax.__file__, 0)]
)

_occasion = jax.make_user_context()  # JAX reuses a trace only where this has the same value
_inner_keys: weakref.WeakKeyDictionary[Any, Hashable] = weakref.WeakKeyDictionary()


@dataclass(frozen=True)
class Code:
    key: Hashable
    run: Callable[..., Any] = field(compare=False)


@partial(jax.tree_util.register_dataclass, meta_fields=["code"], data_fields=["arrays"])
@dataclass(frozen=True)
class Snapshot:
    """The arrays that the function read are inputs to compiled code, and can change for free."""

    code: Code
    arrays: list[Any]

    def __call__(self, *args: Any) -> Any:
        return self.code.run(self.arrays, *args)


def snapshot(function: Callable[..., Any], *examples: Any) -> Snapshot:
    """`function`, for arguments with the shapes of these."""
    if (key := fixed_key(function)) is not None:  # tracing takes longer than a small run
        return Snapshot(Code(key, lambda _, *args: function(*args)), [])
    return traced_snapshot(function, *examples)[0]


def traced_snapshot(function: Callable[..., Any], *examples: Any) -> tuple[Snapshot, Any]:
    """The snapshot, and the shapes of its result."""
    trace, shapes = fresh_trace(function, *examples)
    jaxpr, structure = trace.jaxpr, jax.tree.structure(shapes)

    def run(arrays: list[Any], *args: Any) -> Any:
        return jax.tree.unflatten(
            structure, jax.core.eval_jaxpr(jaxpr, arrays, *jax.tree.leaves(args))
        )

    return Snapshot(Code((_jaxpr_key(jaxpr), structure), run), implicit(list(trace.consts))), shapes


def fresh_trace(function: Callable[..., Any], *examples: Any) -> tuple[Any, Any]:
    """A trace that belongs to no mesh, so that it can run on any."""

    def shape_of(example: Any) -> jax.ShapeDtypeStruct:
        kind = jax.typeof(example)
        return jax.ShapeDtypeStruct(kind.shape, kind.dtype)

    def traced() -> tuple[Any, Any]:
        with jax.sharding.use_abstract_mesh(NO_MESH):
            return jax.make_jaxpr(lambda *args: function(*args), return_shape=True)(*shapes)

    shapes = jax.tree.map(shape_of, examples)
    trace, result = traced()
    if _may_be_stale(trace.jaxpr):
        with _occasion(object()):  # this is slower, since even `jnp.add` is traced again
            trace, result = traced()
    # JAX 0.12 reuses its float32 copy of a NumPy array for as long as anything holds that copy.
    arrays = [x if isinstance(x, jax.Array) else np.array(x) for x in trace.consts]
    return trace.replace(consts=arrays), result


def _may_be_stale(jaxpr: Any) -> bool:
    """Whether it holds a user's function that JAX remembers, as under `jax.jit` or `lax.scan`."""
    return any(
        not any(folder in inner.debug_info.func_src_info for folder in LIBRARY_FOLDERS)
        or _may_be_stale(inner)
        for equation in jaxpr.eqns
        for inner in jaxprs_in_params(equation.params)
    )


def on_its_own(equation: Any) -> Callable[..., list[Any]]:
    """One line of a trace, as a function of its inputs."""
    variables = list(dict.fromkeys(x for x in equation.invars if not isinstance(x, Literal)))
    origin = DebugInfo("gdlab", equation.primitive.name, None, None)
    alone = Jaxpr([], variables, equation.outvars, [equation], equation.effects, origin)

    def run(*inputs: Any) -> list[Any]:
        known = {id(name): value for name, value in zip(equation.invars, inputs, strict=True)}
        return jax.core.eval_jaxpr(alone, [], *(known[id(name)] for name in variables))

    return run


def within(equation: Any) -> Iterator[Any]:
    """An equation, and all those inside it."""
    yield equation
    for jaxpr in jaxprs_in_params(equation.params):
        for inner in jaxpr.eqns:
            yield from within(inner)


def fixed_key(value: Any) -> Hashable | None:
    """A key for what cannot change: a library's function, a plain value, or a partial of those."""
    if isinstance(value, partial):
        return fixed_key((value.func, value.args, tuple(value.keywords.items())))
    if type(value) is tuple:
        keys = tuple(map(fixed_key, value))
        return None if None in keys else keys
    if value is None or isinstance(value, int | float | str):
        return repr(value)
    module = getattr(value, "__module__", None) or ""
    is_exported = getattr(sys.modules.get(module), getattr(value, "__name__", ""), None) is value
    return value if is_exported and module.split(".")[0] in FIXED_LIBRARIES else None


def _jaxpr_key(jaxpr: Any, with_rules: bool = True) -> Hashable:
    """Every operation and constant of a trace, with its variables numbered in order."""
    numbers: dict[Any, int] = {}

    def names(atoms: Any) -> Hashable:
        return tuple(
            (atom.aval, _key(np.asarray(atom.val), with_rules))
            if isinstance(atom, Literal)
            else (atom.aval, numbers.setdefault(atom, len(numbers)))
            for atom in atoms
        )

    def line(equation: Any) -> Hashable:
        options = equation.params
        if equation.primitive.name in ("custom_jvp_call", "custom_vjp_call"):
            # Its rule for the derivative is a Python function, which only a trace can see into.
            options = {"value": options["call_jaxpr"], "rule": with_rules and _rule(equation)}
        settings = tuple((name, _key(value, with_rules)) for name, value in options.items())
        return equation.primitive, names(equation.invars), settings, names(equation.outvars)

    inputs = names([*jaxpr.constvars, *jaxpr.invars])
    return inputs, tuple(map(line, jaxpr.eqns)), names(jaxpr.outvars)


def _rule(equation: Any) -> Hashable:
    def slopes(*inputs: Any) -> Any:
        outputs, pull_back = jax.vjp(on_its_own(equation), *inputs)
        is_float = [jnp.issubdtype(each.dtype, jnp.inexact) for each in outputs]
        return pull_back(
            [
                each if smooth else np.zeros(each.shape, jax.dtypes.float0)
                for each, smooth in zip(outputs, is_float, strict=True)
            ]
        )

    try:
        return _key(
            fresh_trace(
                slopes, *(jax.ShapeDtypeStruct(x.aval.shape, x.aval.dtype) for x in equation.invars)
            )[0],
            False,
        )
    except Exception:  # if the derivative is needed, compiling will raise this again
        return object()


def _key(value: Any, with_rules: bool) -> Hashable:
    if isinstance(value, ClosedJaxpr | Jaxpr):
        if (key := _inner_keys.get(value)) is None:
            jaxpr, arrays = getattr(value, "jaxpr", value), getattr(value, "consts", ())
            key = _jaxpr_key(jaxpr, with_rules), _key(tuple(arrays), with_rules)
            if with_rules:
                _inner_keys[value] = key
        return key
    if isinstance(value, tuple | list):
        return tuple(_key(each, with_rules) for each in value)
    if isinstance(value, jax.core.Tracer):
        return object()
    if hasattr(value, "__array__") and not isinstance(value, type):
        is_key = jnp.issubdtype(value.dtype, jax.dtypes.prng_key)
        array = np.asarray(jax.random.key_data(value) if is_key else value)
        return value.dtype, array.shape, hashlib.sha256(array.tobytes()).digest()
    try:
        hash(value)
    except TypeError:
        return object()  # equal to nothing else, so the code is compiled afresh
    return value
