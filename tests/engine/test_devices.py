"""Accelerators are checked by lowering for them, and meshes on the CPU's three virtual devices."""

import re
import socket
import subprocess
import sys
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace

import jax
import numpy as np
import optax
import oracles
import pytest
from jax.sharding import AxisType, NamedSharding, PartitionSpec
from numpy.testing import assert_allclose
from problems import network, regression

import gdlab
from gdlab import linear_loss, mlp_loss
from gdlab.engine import devices

MESH = jax.make_mesh((3,), ("rows",), devices=jax.devices("cpu"))
ON_THE_CPU = pytest.mark.skipif(
    jax.default_backend() != "cpu" or bool(jax.default_device.value),
    reason="needs the three CPU devices, and no default",
)
LINE, TALL, NETWORK = regression(0, columns=2), regression(0, rows=20_000), network(0, [2, 3, 1])
GRID = np.linspace(0, 1, 4)
run = {"learning_rate": 0.01, "steps": 20}
batches = {"optimizer": optax.adam, "batch_size": 4}

CORE = {
    "linear": (lambda w, data: gdlab.linear(w, data[0]), LINE),
    "linear_cost": (gdlab.linear_cost, LINE),
    "mlp_loss": (mlp_loss, NETWORK),
    "descend": (partial(gdlab.descend, linear_loss, tolerance=1e-9, **run), LINE),
    "descend in batches": (partial(gdlab.descend, mlp_loss, **run, **batches), NETWORK),
    "descend by L-BFGS": (
        lambda *problem: gdlab.descend(linear_loss, *problem, **run, optimizer=optax.lbfgs).loss,
        LINE,
    ),
    "sweep": (partial(gdlab.sweep, mlp_loss, learning_rates=[0.01, 0.1], steps=9), NETWORK),
    "compress": (lambda w, data: linear_loss(w, gdlab.compress(data)), TALL),
    "solve": (lambda _, data: gdlab.solve(data), LINE),
    "forecast": (partial(gdlab.forecast, learning_rate=0.01, step=9), LINE),
    "steps_needed": (partial(gdlab.steps_needed, learning_rate=0.01, reduction=0.1), LINE),
    "curvature of a line": (partial(gdlab.curvature, linear_loss), LINE),
    "curvature": (partial(gdlab.curvature, mlp_loss), NETWORK),
    "curvature by Lanczos": (partial(gdlab.curvature, mlp_loss), network(0, [2, 300, 1])),
    "landscape": (partial(gdlab.landscape, linear_loss, xs=GRID, ys=GRID), LINE),
    "backprop": (gdlab.backprop, NETWORK),
    "finite_differences": (partial(gdlab.finite_differences, linear_loss), LINE),
    "explain_neurons": (gdlab.explain_neurons, NETWORK),
}


@cache  # so that the tests share a trace
def flat(function):
    return jax.jit(lambda *problem: jax.tree.leaves(function(*problem)))


@pytest.mark.parametrize("name", CORE)
def test_lowers_for_cuda_and_tpu_with_true_float32_products(name):
    function, problem = CORE[name]
    with jax.enable_x64(False):
        code = jax.export.export(flat(function), platforms=["cuda", "tpu"])(*problem).mlir_module()
    products = [line for line in code.splitlines() if "stablehlo.dot_general" in line]
    assert products
    assert all("HIGHEST" in line for line in products)


def test_random_layers_lower_too():
    start = flat(partial(gdlab.init_mlp, sizes=[2, 3, 1]))
    exported = jax.export.export(start, platforms=["cuda", "tpu"])(jax.random.key(0))
    assert [shape.shape for shape in exported.out_avals] == [(3, 2), (3,), (1, 3), (1,)]


@pytest.mark.parametrize("name", CORE)
def test_float32_agrees_with_float64(name):
    function, problem = CORE[name]
    precise = jax.device_get(flat(function)(*problem))
    with jax.enable_x64(False):
        rough = jax.device_get(flat(function)(*problem))
    for single, double in zip(rough, precise, strict=True):
        assert single.dtype != np.float64
        assert_allclose(single, double, rtol=1e-3, atol=1e-5)


@pytest.mark.parametrize("rows", [2, 12, 13, 30_001])
def test_rows_over_a_mesh(rows):
    weights, data = regression(0, rows)
    alone = gdlab.descend(linear_loss, weights, data, **run)
    shared = gdlab.descend(linear_loss, weights, data, **run, mesh=MESH)
    assert len(shared.params.devices()) == 3
    assert_allclose(shared.history.loss, alone.history.loss, rtol=1e-12)
    small = gdlab.compress(data, mesh=MESH)
    assert_allclose(float(oracles.loss(weights, small)), alone.history.loss[0], rtol=1e-12)


@pytest.mark.parametrize("options", [{}, {"batch_size": 4}])
def test_padding_is_hidden_from_a_loss_that_is_not_a_mean(options):
    def loss(weights, data):
        return jax.nn.logsumexp(data[0] @ weights - data[1])

    go = partial(gdlab.descend, loss, *regression(0, 13), **run, **options)
    assert_allclose(go(mesh=MESH).params, go().params, rtol=1e-12)
    assert_allclose(jax.jit(lambda: go(mesh=MESH).params)(), go().params, rtol=1e-12)


def test_data_that_is_already_sharded():
    weights, data = regression(0)
    sharded = jax.device_put(data, NamedSharding(MESH, PartitionSpec("rows")))
    expected = oracles.descent(weights, data, 0.01, 20)
    assert_allclose(gdlab.descend(linear_loss, weights, sharded, **run).params, expected)
    assert_allclose(gdlab.solve(sharded), oracles.rounded(oracles.least_squares(data)))


@pytest.mark.parametrize("rates", [[0.1], [0.01, 0.1, 0.3, 99]])
def test_runs_over_a_mesh(rates):
    go = partial(gdlab.sweep, mlp_loss, *NETWORK, learning_rates=rates, steps=20, **batches)
    jax.tree.map(partial(assert_allclose, rtol=1e-9), go(mesh=MESH), go())


def test_two_processes_over_loopback():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    script = Path(__file__).parents[1] / "one_of_two_processes.py"
    processes = [subprocess.Popen([sys.executable, script, address, rank]) for rank in "01"]
    try:
        assert [process.wait(timeout=180) for process in processes] == [0, 0]
    finally:
        for process in processes:
            process.kill()


def test_float64_work_leaves_a_tpu_for_the_cpu(monkeypatch):
    monkeypatch.setattr(jax, "local_devices", lambda backend: [SimpleNamespace(platform=backend)])
    assert devices.find_device("tpu", needs_float64=True).platform == "cpu"
    assert devices.find_device("tpu", needs_float64=False).platform == "tpu"
    assert devices.find_device("gpu", needs_float64=True).platform == "gpu"


def tools(mesh, data):
    start, held_out = jax.numpy.asarray(LINE[0]) + 0, jax.numpy.asarray(LINE[1][0]) + 0
    options = {"steps": 5, "mesh": mesh, "watch": {"size": lambda w: (held_out @ w).sum()}}
    go = partial(gdlab.descend, linear_loss, start, data, **options)
    runs = gdlab.sweep(linear_loss, start, data, learning_rates=[0.1, 0.2], **options)
    return [
        go(learning_rate=0.1).params - start,
        runs.history.watched["size"],
        jax.grad(lambda rate: go(learning_rate=rate).loss)(0.1),
        linear_loss(start, gdlab.compress(data, mesh=mesh)),
        gdlab.curvature(lambda w, data: linear_loss(w, data), start, data).smoothness,
    ]


@pytest.fixture(scope="module")
def without_a_mesh():
    return tools(None, LINE[1])


@ON_THE_CPU
@pytest.mark.parametrize("axis_type", [AxisType.Explicit, AxisType.Auto])
def test_inside_set_mesh(without_a_mesh, axis_type):
    mesh = jax.make_mesh((3,), ("rows",), axis_types=(axis_type,))
    with jax.set_mesh(mesh):
        sharded = jax.device_put(LINE[1], PartitionSpec("rows"))
        for found in (tools(mesh, LINE[1]), jax.jit(partial(tools, mesh))(sharded)):
            jax.tree.map(partial(assert_allclose, rtol=1e-10), found, without_a_mesh)


def innermost_loops(operation):
    inner = [
        loop
        for region in operation.regions
        for block in region
        for child in block
        for loop in innermost_loops(child.operation)
    ]
    return inner or ([operation] if operation.name == "stablehlo.while" else [])


@pytest.mark.parametrize("name", ["descend", "descend in batches", "sweep"])
@pytest.mark.parametrize(
    ("platform", "is_counted"), [("cuda", True), ("tpu", True), ("cpu", False)]
)
def test_an_accelerators_inner_loop_has_a_fixed_trip_count(name, platform, is_counted):
    function, problem = CORE[name]
    with jax.enable_x64(False):
        lowered = flat(function).trace(*problem).lower(lowering_platforms=(platform,))
    tests = [
        str(loop.regions[0].blocks[0]) for loop in innermost_loops(lowered.compiler_ir().operation)
    ]
    bounds = {int(n) for test in tests for n in re.findall(r"constant dense<(\d+)>", test)}
    assert (devices.ACCELERATOR.block_steps in bounds) == is_counted
    assert all("constant dense" in test for test in tests) == is_counted


@ON_THE_CPU
def test_a_tiny_problem_goes_to_the_host_unless_it_was_placed(monkeypatch):
    """The second CPU device stands in for the host, and the first for a GPU."""
    gpu, host, _ = jax.devices()
    monkeypatch.setattr(jax, "default_backend", lambda: "gpu")
    monkeypatch.setattr(jax, "local_devices", lambda backend: [host])

    def place_of(weights, data):
        return gdlab.descend(linear_loss, weights, data, **run).params.devices()

    assert place_of(*LINE) == {host}
    assert place_of(*regression(0, rows=30_000)) == {gpu}
    assert place_of(LINE[0], jax.device_put(LINE[1], gpu)) == {gpu}
    with jax.default_device(gpu):
        assert place_of(*LINE) == {gpu}
