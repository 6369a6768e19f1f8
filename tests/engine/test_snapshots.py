"""Every tool computes with the functions as they are now, and compiles only what is new."""

import gc
from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace

import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest

import gdlab
from gdlab import descend
from gdlab.engine import programs


def from_a_dict():
    settings = {}
    return lambda: settings["centre"], partial(settings.__setitem__, "centre")


def from_an_attribute():
    holder = SimpleNamespace()
    return lambda: holder.centre, partial(setattr, holder, "centre")


def from_an_array():
    array = np.zeros(3)
    return lambda: jnp.mean(array), array.fill


def from_an_array_of_one_number():
    array = np.zeros(())
    return lambda: array, array.fill


def from_an_array_in_a_loop():
    array = np.zeros(3)
    return lambda: jax.lax.fori_loop(0, 3, lambda i, _: jnp.asarray(array)[i], 0.0), array.fill


def from_a_helper_under_vmap():
    class Model:
        def centre(self):
            return jax.vmap(helpers[0])(jnp.zeros(2)).mean()

    helpers = [None]
    return Model().centre, lambda value: helpers.__setitem__(0, lambda x: x + value)


def from_a_variable_in_a_branch():
    def change(value):
        nonlocal centre
        centre = np.array(value)

    centre = None
    return lambda: jax.lax.cond(True, lambda: jax.jit(lambda: centre * 1.0)(), lambda: 0.0), change


REMEMBERING = {
    "jit": jax.jit,
    "jit of a library's wrapper": lambda f: jax.jit(jax.named_call(f)),
    "jit under map": lambda f: lambda x, f=jax.jit(f): jax.lax.map(f, x[None])[0],  # noqa: B008
    "checkpoint": jax.checkpoint,
    "cond": lambda f: lambda x: jax.lax.cond(x < 1e9, f, jnp.negative, x),
    "scan": lambda f: lambda x, g=lambda x, _: (f(x), None): jax.lax.scan(g, x, length=1)[0],
    "fori_loop": lambda f: partial(jax.lax.fori_loop, 0, 1, lambda _, x: f(x)),
}


@pytest.mark.parametrize("wrap", REMEMBERING.values(), ids=REMEMBERING)
def test_a_function_that_jax_remembers_is_taken_as_it_is_now(wrap, compilations):
    read, change = from_a_dict()
    error = wrap(lambda w: w - read())
    for centre in (3.0, 7.0, 7.0):
        change(centre)
        compilations.clear()
        assert descend(lambda w: error(w) ** 2, 0, learning_rate=0.5, steps=1).params == centre
    assert not compilations


@pytest.mark.parametrize("x64", [False, True])
@pytest.mark.parametrize(
    "source",
    [
        from_a_dict,
        from_an_attribute,
        from_an_array,
        from_an_array_of_one_number,
        from_an_array_in_a_loop,
        from_a_helper_under_vmap,
        from_a_variable_in_a_branch,
    ],
)
def test_a_loss_is_taken_as_it_is_now(source, x64):
    read, change = source()

    def loss(w):
        return (w - read()) ** 2

    for centre in (3.0, 7.0):
        change(centre)
        with jax.enable_x64(x64):
            assert descend(loss, 0, learning_rate=0.5, steps=1).params == centre


@pytest.mark.parametrize("dtype", [float, int])
def test_data_is_taken_as_it_is_now(dtype):
    data, runs = np.zeros(64, dtype), []
    for centre in (3, 7):
        data.fill(centre)
        with jax.enable_x64(False):
            runs += [
                descend(lambda w, x: jnp.mean((w - x) ** 2), 0, data, learning_rate=0.5, steps=1)
            ]
    assert [run.params for run in runs] == [3, 7]


@pytest.mark.parametrize("source", [from_a_dict, from_an_array])
def test_every_tool_sees_a_change(source):
    read, change = source()

    def loss(w):
        return read() * w @ w

    def gradient(w):
        return 6 * w

    def activation(x):
        return read() * x

    w, layers = jnp.ones(2), [(np.ones((1, 1)), np.zeros(1))] * 2
    for size in (3.0, 7.0):
        change(size)
        assert gdlab.sweep(loss, w, learning_rates=[0], steps=1).loss == 2 * size
        assert gdlab.curvature(loss, w).smoothness == pytest.approx(2 * size)
        assert gdlab.landscape(loss, w, None, [1], [0]) == size
        assert gdlab.finite_differences(loss, w)[0] == pytest.approx(2 * size)
        assert gdlab.check_gradient(gradient, loss, w).ok == (size == 3)
        assert gdlab.explain_neurons(layers, ([[1]], [0]), activation).responses == size


@pytest.mark.parametrize("source", [from_a_dict, from_an_array])
def test_an_optimizer_a_schedule_and_a_watch_are_taken_as_they_are_now(source):
    read, change = source()
    choices = {
        "optimizer": {"learning_rate": 1, "optimizer": lambda rate: optax.sgd(rate * read())},
        "schedule": {"learning_rate": lambda step: read()},
    }
    watch = {"scaled": lambda w: w * read()}
    for size in (3.0, 7.0):
        change(size)
        for options in choices.values():
            run = descend(jnp.negative, 0, steps=1, watch=watch, **options)
            assert (run.params, run.history.watched["scaled"][-1]) == (size, size**2)


@pytest.mark.parametrize("kind", ["jvp", "vjp"])
def test_a_custom_derivative_is_taken_as_it_is_now(kind):
    slope = {}
    if kind == "jvp":
        rounded = jax.custom_jvp(jnp.floor)
        rounded.defjvps(lambda change, *_: slope["now"] * change)
    else:
        rounded = jax.custom_vjp(jnp.floor)
        rounded.defvjp(lambda x: (jnp.floor(x), None), lambda _, blame: (slope["now"] * blame,))
    for slope["now"] in (3.0, 7.0):
        assert descend(lambda w: -rounded(w), 0, learning_rate=1, steps=1).params == slope["now"]


def test_new_rates_step_counts_and_equal_functions_compile_nothing(compilations):
    @dataclass
    class WithNoHash:
        centre: np.ndarray

        def __call__(self, w):
            return jax.nn.relu(w - self.centre).sum() ** 2

    def go(rate=0.1, steps=2000, centre=0.0, **options):
        momentum = partial(optax.sgd, momentum=0.5)
        loss, watch = WithNoHash(np.full(1, centre)), {"size": lambda w: abs(w)}
        descend(
            loss,
            np.ones(1),
            learning_rate=rate,
            steps=steps,
            optimizer=momentum,
            watch=watch,
            **options,
        )

    rates = (0.2, 0, np.float32(0.3), np.float64(0.3), jnp.array(0.4))
    go()
    assert compilations
    compilations.clear()
    for rate in rates:
        go(rate)
    for steps in (0, 7, 100, 50_000):
        go(steps=steps)
    go(record=2000)
    go(centre=0.5)
    assert not compilations


def test_a_sweep_with_another_step_count_compiles_nothing(compilations):
    def go(steps):
        return gdlab.sweep(
            lambda w: w**4, 1, learning_rates=[0.1, 0.2], steps=steps, record=max(1, steps)
        )

    go(5)
    compilations.clear()
    assert go(3000).history.loss.shape == (2, 3001)
    assert not compilations


def test_old_compiled_code_is_let_go():
    def live_programs():
        gc.collect()
        return len(jax.devices()[0].client.live_executables())

    def go(first, count):
        for centre in range(first, first + count):
            descend(lambda w, centre=centre: (w - centre) ** 2, 0, learning_rate=0.5, steps=1)

    go(1000, programs.MOST_PROGRAMS // 2)
    before = live_programs()
    go(2000, 10)
    assert live_programs() <= before
