"""The same work in PyTorch: eager, and on a GPU also captured as a CUDA graph."""

import functools
import math
from collections.abc import Callable
from typing import Any

import jax
import numpy as np
import torch

from experiments.benchmarks.race import Runners

EAGER, GRAPH = "PyTorch", "PyTorch, CUDA graph"
MOST_STEPS_PER_GRAPH = 10
# PyTorch races only where it can use the same device as JAX.
DEVICE = {"cpu": "cpu", "gpu": torch.cuda.is_available() and "cuda"}.get(jax.default_backend())


def squared_error(weights: list[Any], X: Any, y: Any) -> Any:
    return (X @ weights[0] - y).square().mean()


def network_loss(weights: list[Any], X: Any, y: Any) -> Any:
    for matrix, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
        X = torch.nn.functional.linear(X, matrix, bias).relu()
    return (torch.nn.functional.linear(X, *weights[-2:])[:, 0] - y).square().mean()


def descent(
    loss: Any, start: Any, data: Any, rates: Any, steps: int, gives_loss: bool = False
) -> Runners:
    """Plain descent at one rate, or side by side at each of an array of them."""
    if not DEVICE:
        return {}
    runs, rows, first = np.shape(rates), _tensors(data), _tensors(start)
    losses = torch.vmap(loss, (0, None, None)) if runs else loss
    weights = [each.expand(*runs, *each.shape).clone().requires_grad_() for each in first]
    paces = [_tensors(rates)[0].to(each.dtype).reshape(runs + (1,) * each.ndim) for each in first]

    def step() -> None:
        gradients = torch.autograd.grad(losses(weights, *rows).sum(), weights)
        with torch.no_grad():
            for each, pace, gradient in zip(weights, paces, gradients, strict=True):
                each.addcmul_(pace, gradient, value=-1)

    def answer() -> Any:
        return losses(weights, *rows) if gives_loss else weights[0]

    return _runners(lambda: _copy(first, weights), step, steps, answer)


def adam(start: Any, data: Any, rate: float, shuffle: Callable[[], np.ndarray]) -> Runners:
    """A network's final loss. `shuffle()` gives the numbers of each step's rows."""
    if not DEVICE:
        return {}
    (X, y), first = _tensors(data), _tensors(start)
    batches, number = _tensors([shuffle(), np.zeros(1, int)])
    weights = [each.clone().requires_grad_() for each in first]
    optimizer = torch.optim.Adam(weights, rate, fused=True, capturable=DEVICE == "cuda")

    def begin() -> None:
        _copy([*first, torch.from_numpy(shuffle())], [*weights, batches])
        for each in [number, *(x for state in optimizer.state.values() for x in state.values())]:
            each.zero_()

    def step() -> None:
        rows = batches.index_select(0, number)[0]  # a graph cannot count in Python
        number.add_(1)
        optimizer.zero_grad()
        network_loss(weights, X[rows], y[rows]).backward()
        optimizer.step()

    return _runners(begin, step, len(batches), lambda: network_loss(weights, X, y))


def landscape(data: Any, grid: np.ndarray) -> Runners:
    """The squared error of two weights, a line of the grid at a time."""
    if not DEVICE:
        return {}
    X, y, points = _tensors([*data, np.stack(np.meshgrid(grid, grid), axis=-1)])
    heights = torch.empty_like(points[..., 0])

    def fill() -> None:
        for line, out in zip(points, heights, strict=True):
            torch.mean(torch.addmm(-y, line, X.T).square_(), 1, out=out)

    return _runners(heights.zero_, fill, 1, lambda: heights)


def _runners(begin: Any, step: Any, steps: int, answer: Any) -> Runners:
    """A graph replays its work on the same tensors, so `begin` and `step` change them in place."""
    at_once = math.gcd(steps, MOST_STEPS_PER_GRAPH)

    def several_steps() -> None:
        for _ in range(at_once):
            step()

    def run(advance: Callable[[], None]) -> Any:
        begin()
        for _ in range(steps // at_once):
            advance()
        with torch.no_grad():
            return answer().detach().cpu().numpy().copy()

    @functools.cache
    def graph() -> Callable[[], None]:
        begin()
        return captured(several_steps)

    eager = {EAGER: lambda: run(several_steps)}
    return eager | {GRAPH: lambda: run(graph())} if has_graphs() else eager


def has_graphs() -> bool:
    return DEVICE == "cuda"


def captured(work: Callable[[], None]) -> Callable[[], None]:
    """The work must run once first, on the stream of the capture, to set up its memory."""
    graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        work()
    torch.cuda.current_stream().wait_stream(stream)
    # JAX's threads use the same GPU, and must not be able to spoil the capture.
    with torch.cuda.graph(graph, stream=stream, capture_error_mode="thread_local"):
        work()
    return graph.replay


def _tensors(tree: Any) -> list[Any]:
    return [torch.tensor(np.asarray(leaf), device=DEVICE) for leaf in jax.tree.leaves(tree)]


def _copy(sources: list[Any], targets: list[Any]) -> None:
    with torch.no_grad():
        for source, target in zip(sources, targets, strict=True):
            target.copy_(source)
