"""An absent device is explained by what is installed. Stand-ins take the packages' places."""

import jax
import pytest

from gdlab.engine import devices, plugins


@pytest.fixture
def complaint(monkeypatch):
    def refuse(backend):
        raise RuntimeError("no such backend")

    def find(kind, *installed, **settings):
        monkeypatch.setattr(jax, "local_devices", refuse)
        monkeypatch.setattr(plugins, "distributions", lambda name: [name] * (name in installed))
        monkeypatch.setattr(plugins.os, "environ", settings)
        with pytest.raises(ValueError) as caught:
            devices.find_device(kind, needs_float64=False)
        return str(caught.value)

    return find


def test_without_the_extra_the_error_names_it(complaint):
    assert all(word in complaint("gpu", "libtpu") for word in ("install", '"cuda"', '"cuda12"'))
    assert 'install gdlab\'s "tpu" extra' in complaint("tpu", "jax-cuda13-plugin")
    assert "cpu, gpu or tpu, got 'fpga'" in complaint("fpga")


@pytest.mark.parametrize(("version", "driver"), [(13, 580), (12, 525)])
def test_with_the_extra_the_error_says_what_it_needs(complaint, version, driver):
    message = complaint("gpu", f"jax-cuda{version}-plugin", CUDA_VISIBLE_DEVICES="")
    assert "install gdlab" not in message and "JAX_PLATFORMS" not in message
    for words in (f"driver {driver}", "nvidia-smi", "CUDA_VISIBLE_DEVICES=''", "no such backend"):
        assert words in message
