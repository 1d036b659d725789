"""The local encoder against simulations of torch and sentence-transformers."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from leiju import InputError
from leiju_plugins.encoders.local import SentenceTransformerModel
from tests.harness.endpoint import embed_characters


@pytest.fixture
def simulation(tmp_path, monkeypatch):
    """`calls` has the dtype and prompt of each call. torch has only its public functions."""
    state = SimpleNamespace(device="cpu", capabilities={}, prompts={}, nan_dtypes=(), calls=[])

    class SentenceTransformer:
        max_seq_length = 128

        def __init__(self, location, **_):
            self.device, self.prompts = SimpleNamespace(type=state.device), state.prompts
            self.dtype = "float32"

        def to(self, dtype):
            self.dtype = dtype
            return self

        def half(self):
            return self.to("float16")

        def float(self):
            return self.to("float32")

        def encode(self, texts, prompt, **_):
            state.calls.append((self.dtype, prompt))
            factor = np.nan if self.dtype in state.nan_dtypes else 1
            return factor * np.array(list(map(embed_characters, texts)))

    cpu = SimpleNamespace(get_capabilities=lambda: state.capabilities)
    modules = {
        "torch": SimpleNamespace(cpu=cpu, bfloat16="bfloat16"),
        "sentence_transformers": SimpleNamespace(SentenceTransformer=SentenceTransformer),
        "huggingface_hub": SimpleNamespace(try_to_load_from_cache=lambda *_: None),
    }
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setenv("LEIJU_CACHE_DIR", str(tmp_path))
    return state


@pytest.mark.parametrize(
    ("device", "capabilities", "dtype"),
    [("cuda", {}, "float16"), ("cpu", {"amx_bf16": True}, "bfloat16"), ("cpu", {}, "float32")],
)
def test_the_precision_suits_the_hardware(simulation, device, capabilities, dtype):
    simulation.device, simulation.capabilities = device, capabilities
    SentenceTransformerModel("tiny").encode(["猫"])
    assert simulation.calls == [(dtype, None)]


def test_a_model_that_overflows_in_float16_runs_in_float32(simulation):
    simulation.device, simulation.nan_dtypes = "cuda", ["float16"]
    model = SentenceTransformerModel("tiny")
    assert np.isfinite([model.encode(["猫"]), model.encode(["狗"])]).all()
    assert [dtype for dtype, _ in simulation.calls] == ["float16", "float32", "float32"]


def test_nan_in_float32_is_refused_and_not_cached(simulation):
    simulation.nan_dtypes = ["float32"]
    with pytest.raises(InputError, match="NaN"):
        SentenceTransformerModel("tiny").encode(["猫"])
    simulation.nan_dtypes = []
    assert np.isfinite(SentenceTransformerModel("tiny").encode(["猫"])).all()


@pytest.mark.parametrize(
    ("name", "prompts", "expected"),
    [
        ("intfloat/e5-small-v2", {"query": ""}, "query: "),
        ("tiny", {"query": "search: ", "Clustering": "group: "}, "group: "),
        ("tiny", {"query": "search: "}, None),
    ],
)
def test_a_model_receives_its_prompt(simulation, name, prompts, expected):
    simulation.prompts = prompts
    SentenceTransformerModel(name).encode(["猫"])
    assert simulation.calls == [("float32", expected)]
