"""Races at fitting a table and predicting from it: in memory, and as commands on a CSV file."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from sklearn.linear_model import LinearRegression, LogisticRegression, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import gdlab
from experiments.benchmarks.race import Race, regression

GDLAB = [sys.executable, "-m", "gdlab"]
PEER_SCRIPT = """
import sys, pandas
from sklearn.linear_model import LinearRegression
table = pandas.read_csv(sys.argv[1])
y = table.pop("y")
model = LinearRegression().fit(table, y)
print(model.score(table, y), file=sys.stderr)
print(model.coef_.tolist())
"""
PEER_NETWORK = """
import sys, pandas
from sklearn.neural_network import MLPRegressor
table = pandas.read_csv(sys.argv[1])
y = table.pop("y")
model = MLPRegressor(hidden_layer_sizes=8, solver="lbfgs", random_state=0).fit(table, y)
print(model.score(table, y))
"""
PEER_PREDICTIONS = """
import json, sys, pandas
weights, intercept = json.loads(sys.argv[2])
table = pandas.read_csv(sys.argv[1])
table["predicted y"] = table[list(weights)] @ pandas.Series(weights) + intercept
table.to_csv(sys.stdout, index=False)
"""


def _frame(X: np.ndarray, y: np.ndarray) -> pl.DataFrame:
    return pl.DataFrame(X, schema=[f"x{i}" for i in range(X.shape[1])]).with_columns(y=y)


def _untidy(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Correlated columns, in units from 0.01 to 1,000, that do not centre on zero."""
    X, y = regression(rows, columns)
    X = 0.6 * X + 0.8 * X[:, :1] + 3
    return X * np.geomspace(0.01, 1000, columns), y / y.std()


def table_file(folder: Path, rows: int, columns: int = 16, suffix: str = ".csv") -> Path:
    path = folder / f"{rows}x{columns}{suffix}"
    if not path.exists():
        frame = _frame(*regression(rows, columns))
        frame.write_csv(path, float_precision=4) if suffix == ".csv" else frame.write_parquet(path)
    return path


def _output(*command: Any) -> Any:
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def in_memory(rows: int, columns: int) -> Race:
    frame = _frame(*regression(rows, columns))
    X, y = frame.drop("y").to_numpy(), frame["y"].to_numpy()
    runners = {
        "gdlab": lambda: list((gdlab.fit(frame, "y").weights or {}).values()),
        "scikit-learn": lambda: LinearRegression().fit(X, y).coef_,
    }
    return Race(f"`fit`, {rows:,} × {columns}", runners)


def predictions(rows: int, columns: int) -> Race:
    """Both are given a frame, and check its names and that its numbers are finite."""
    frame = _frame(*regression(rows, columns))
    ours, X = gdlab.fit(frame, "y"), frame.drop("y")
    theirs = LinearRegression().fit(X, frame["y"].to_numpy())
    runners = {"gdlab": partial(ours.predict, X), "scikit-learn": partial(theirs.predict, X)}
    return Race(f"`Fit.predict`, {rows:,} × {columns}", runners)


def yes_or_no() -> Race:
    """The peers stop at their default tolerances, so their chances need only be within 0.01."""
    X, logits = _untidy(1_000_000, 32)
    y = (2 * logits + np.random.default_rng(1).logistic(size=len(X)) > 0).astype(float)
    frame = _frame(X, y)

    def peer(solver: str, *scaling: Any) -> np.ndarray:
        model = make_pipeline(*scaling, LogisticRegression(C=np.inf, solver=solver))
        return np.asarray(model.fit(X, y).predict_proba(X[:100]))

    runners = {
        "gdlab": lambda: gdlab.fit(frame, "y").predict_proba(frame[:100]),
        "scikit-learn, newton-cholesky": partial(peer, "newton-cholesky"),
        "scikit-learn, scaler and lbfgs": partial(peer, "lbfgs", StandardScaler()),
        "scikit-learn, scaler and newton-cg": partial(peer, "newton-cg", StandardScaler()),
    }
    return Race("`fit`, yes or no, 1,000,000 × 32", runners, tolerance=0.01)


def ridge() -> Race:
    X, y = _untidy(1_000_000, 32)
    frame, peer = (
        _frame(X, y),
        make_pipeline(StandardScaler(), RidgeCV(np.geomspace(1e-2, 1e9, 12))),
    )
    runners = {
        "gdlab": lambda: gdlab.fit(frame, "y", ridge="auto").predict(frame[:100]),
        "scikit-learn's RidgeCV": lambda: peer.fit(X, y).predict(X[:100]),
    }
    return Race('`fit`, `ridge="auto"`, 1,000,000 × 32', runners, 1e-3)


def small_network(folder: Path) -> Race:
    path = table_file(folder, 30, 2)
    fit = partial(_output, *GDLAB, "fit", path, "--target", "y", "--hidden", "8", "--json")
    runners = {
        "gdlab": lambda: fit()["r2"],
        "pandas and scikit-learn": partial(_output, sys.executable, "-c", PEER_NETWORK, path),
    }
    return Race("`gdlab fit --hidden 8`, 30 × 2", runners, 0.3)


def whole_process(folder: Path, rows: int, columns: int) -> Race:
    path = table_file(folder, rows, columns)
    fit = partial(_output, *GDLAB, "fit", path, "--target", "y", "--json")
    runners = {
        "gdlab": lambda: list(fit()["weights"].values()),
        "pandas and scikit-learn": partial(_output, sys.executable, "-c", PEER_SCRIPT, path),
    }
    return Race(f"`gdlab fit`, {rows:,} × {columns:,}", runners)


def predicted_file(folder: Path, rows: int) -> Race:
    """The peer is handed the weights, which spares it importing scikit-learn."""
    path, model = table_file(folder, rows), folder / "model.json"
    fit = gdlab.fit(path, "y")
    fit.save(model)

    def last_prediction(*command: Any) -> float:
        table = subprocess.run(command, capture_output=True, check=True).stdout
        return float(table[table.rindex(b",") + 1 :])

    line = json.dumps([fit.weights, fit.intercept])
    runners = {
        "gdlab": partial(last_prediction, *GDLAB, "predict", model, path),
        "pandas": partial(last_prediction, sys.executable, "-c", PEER_PREDICTIONS, path, line),
    }
    return Race(f"`gdlab predict`, {rows:,} × 16", runners)
