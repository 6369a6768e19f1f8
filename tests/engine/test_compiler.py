import jax
import jax.numpy as jnp
import pytest

from gdlab.engine import compiler

TABLE = jnp.ones((100_000, 4))


@pytest.mark.parametrize(
    ("function", "is_on_one_thread"),
    [
        (lambda X: X[jnp.arange(256)].sum(), True),
        (lambda X: X.sum(), False),
        (lambda X: jax.lax.fori_loop(0, 3, lambda i, total: total + X[i].sum(), 0.0), True),
        (lambda X: jax.lax.fori_loop(0, 3, lambda i, total: total + (X**i).max(), 0.0), False),
    ],
)
def test_only_work_on_large_arrays_is_shared_among_threads(function, is_on_one_thread, monkeypatch):
    jaxpr = jax.make_jaxpr(function)(TABLE).jaxpr
    monkeypatch.setattr(jax, "default_backend", lambda: "cpu")
    assert ("xla_disable_hlo_passes" in compiler.options_for(jaxpr)) == is_on_one_thread
    monkeypatch.setattr(jax, "default_backend", lambda: "gpu")
    assert compiler.options_for(jaxpr) == {}
