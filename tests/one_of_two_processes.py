"""Run twice by engine/test_devices.py, with the coordinator's address and a process number."""

import sys

import jax
import oracles
from jax.sharding import NamedSharding, PartitionSpec
from numpy.testing import assert_allclose
from problems import regression

import gdlab


def main(address, rank):
    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_enable_x64", True)
    jax.config.update("jax_disable_most_optimizations", True)  # to compile sooner
    jax.distributed.initialize(
        address, 2, rank, coordinator_bind_address=address, cluster_detection_method="deactivate"
    )
    mesh = jax.make_mesh((2,), ("devices",))
    weights, data = regression(0, rows=13)
    problem = (gdlab.linear_loss, weights, data)

    run = gdlab.descend(*problem, learning_rate=0.01, steps=50, mesh=mesh)
    assert_allclose(run.params, oracles.descent(weights, data, 0.01, 50))
    small = gdlab.compress(data, mesh=mesh)
    assert_allclose(float(oracles.loss(weights, small)), float(oracles.loss(weights, data)))
    runs = gdlab.sweep(*problem, learning_rates=[1e-5, 99, 999], steps=25_000, mesh=mesh)
    assert runs.status.tolist() == [0, 2, 2]
    assert_allclose(runs.params[0], oracles.descent(weights, data, 1e-5, 25_000))

    # Here each process holds only its own six rows.
    mine = tuple(part[6 * rank : 6 * rank + 6] for part in data)
    shared = jax.make_array_from_process_local_data(
        NamedSharding(mesh, PartitionSpec("devices")), mine
    )
    twelve = tuple(part[:12] for part in data)
    assert_allclose(gdlab.solve(shared), oracles.rounded(oracles.least_squares(twelve)))
    run = gdlab.descend(gdlab.linear_loss, weights, shared, learning_rate=0.01, steps=50)
    assert_allclose(run.params, oracles.descent(weights, twelve, 0.01, 50))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
