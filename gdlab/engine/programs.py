"""Compile a function once for each kind of input, and keep only the most recent programs."""

import functools
from collections.abc import Callable, Hashable
from typing import Any

import jax
from jax.extend.core import Literal

from gdlab.engine.compiler import options_for
from gdlab.engine.devices import is_tracing
from gdlab.engine.meshes import with_automatic_axes
from gdlab.inputs.problem import Arguments, Result, full_precision

MOST_PROGRAMS = 64  # each holds a few megabytes


def compiled(function: Callable[..., Any], *fixed: Hashable) -> Callable[..., Any]:
    """`function`, jitted, with its first arguments fixed."""

    def run(*args: Any) -> Any:
        leaves, structure = jax.tree.flatten(args)
        types: Any = tuple(
            [(getattr(x, "shape", ()), getattr(x, "dtype", type(x))) for x in leaves]
        )
        slot = _slot(function, fixed, structure, types, jax.enable_x64.value)
        if not slot:
            slot.append(_program(functools.partial(function, *fixed), structure, leaves))
        return slot[0](*leaves)

    return run


@functools.lru_cache(maxsize=MOST_PROGRAMS)
def _slot(*key: Hashable) -> list[Callable[..., Any]]:
    return []


forget_programs = _slot.cache_clear


def _program(function: Callable[..., Any], structure: Any, examples: list[Any]) -> Any:
    # JAX keeps compiled code for as long as its function lives, so each program gets a new one.
    def program(*leaves: Any) -> Any:
        return function(*jax.tree.unflatten(structure, leaves))

    nested = jax.jit(program)
    traced = nested.trace(*examples)
    jaxpr, outline = traced.jaxpr.jaxpr, traced.out_tree
    known = dict(zip(jaxpr.constvars, traced.jaxpr.consts, strict=True))
    given = {*jaxpr.invars, *known}
    if jaxpr.effects or not all(isinstance(x, Literal) or x in given for x in jaxpr.outvars):
        alone = jax.jit(program, compiler_options=options_for(jaxpr))
        # Under a caller's trace, the settings are the caller's.
        return lambda *leaves: (nested if is_tracing() else alone)(*leaves)

    def hand_on(*leaves: Any) -> Any:
        """It computes nothing, so it is not worth the ten milliseconds of a compilation."""
        values = known | dict(zip(jaxpr.invars, leaves, strict=True))
        outputs = [x.val if isinstance(x, Literal) else values[x] for x in jaxpr.outvars]
        return jax.tree.unflatten(outline, outputs)

    return hand_on


def tool(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """What every public tool needs: true float32, and to work under any mesh."""

    @functools.wraps(function)
    def finished(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        # JAX may still be reading a NumPy array, which the caller is free to change next.
        return jax.block_until_ready(with_automatic_axes(function, *args, **kwargs))

    return full_precision(finished)
