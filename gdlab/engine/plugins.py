"""Say why JAX finds no accelerator, from the packages and the settings that it would need."""

import os
from importlib.metadata import distributions

CUDA_13 = "driver 580 or later, and compute capability 7.5 or more"
CUDA_12 = "driver 525 or later, and compute capability 5.2 or more"
SEE_THE_CARD = "`nvidia-smi --query-gpu=driver_version,compute_cap --format=csv` shows yours"

# For each kind of device: the packages that can drive it, and what each of them needs.
NEEDS = {
    "gpu": {
        "jax-cuda13-plugin": f'{CUDA_13}: {SEE_THE_CARD}. The "cuda12" extra suits older ones',
        "jax-cuda12-plugin": f"{CUDA_12}: {SEE_THE_CARD}",
    },
    "tpu": {"libtpu": "a TPU host whose chips no other process is using"},
}
EXTRAS = {"gpu": f'"cuda" extra, which needs {CUDA_13}; or else "cuda12"', "tpu": '"tpu" extra'}
SETTINGS = ("JAX_PLATFORMS", "CUDA_VISIBLE_DEVICES", "LD_LIBRARY_PATH")  # each can hide a device


def why_absent(kind: str | None, error: Exception) -> str:
    if kind in (None, "cpu"):
        return f"JAX cannot start: {error}"
    if kind not in NEEDS:
        return f"expected the device cpu, gpu or tpu, got {kind!r}"
    installed = [name for name in NEEDS[kind] if any(distributions(name=name))]
    if not installed:
        return f"JAX finds no {kind} here. If there is one, install gdlab's {EXTRAS[kind]}."
    settings = [f"{name}={os.environ[name]!r}" for name in SETTINGS if name in os.environ]
    return " ".join(
        [
            f"JAX finds no {kind} here, though {installed[0]} is installed.",
            f"That needs {NEEDS[kind][installed[0]]}.",
            *([f"Check {' and '.join(settings)} too."] if settings else []),
            f"JAX says: {error}",
        ]
    )
