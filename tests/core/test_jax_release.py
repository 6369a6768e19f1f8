import tomllib
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from packaging.requirements import Requirement


@pytest.mark.optimised
@pytest.mark.parametrize("rows", [16_385, 40_001])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_large_reductions_compile_correctly(rows, dtype):
    """jax 0.10.2 gets these wrong on CPU."""
    random = np.random.default_rng(0)
    W, X = random.normal(size=(3, 3)).astype(dtype), random.normal(size=(rows, 3)).astype(dtype)
    with jax.default_matmul_precision("highest"):
        found = jax.jit(jax.vmap(lambda x: jnp.sum((W @ x) ** 2)))(X)
    np.testing.assert_allclose(found, ((X @ W.T) ** 2).sum(axis=1), rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize("package", ["jax", "jaxlib"])
def test_the_requirements_rule_out_faulty_releases(package):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    (needed,) = [
        r for r in map(Requirement, project["project"]["dependencies"]) if r.name == package
    ]
    releases = ["0.10.0", "0.10.1", "0.10.2", "0.11.0", "0.11.1", "0.11.2"]
    assert list(needed.specifier.filter(releases)) == ["0.10.1", "0.11.2"]
