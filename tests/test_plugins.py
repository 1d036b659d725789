from importlib.metadata import EntryPoint, entry_points

import numpy as np
import pytest
from pydantic import Field

import leiju
from leiju.domain.settings import Settings
from leiju.interfaces.registry import Registry
from leiju.pipeline.definition import create_pipeline
from leiju.testing import MethodConformance


class ByLengthOptions(leiju.Options):
    step: int = Field(1, description="Entries to a bucket.")


class ByLength(leiju.Method[ByLengthOptions]):
    name = "by-length"
    summary = "Groups texts by how many features they have."
    options = ByLengthOptions

    def cluster(self, task):
        lengths = np.diff(task.matrix.indptr) // task.options.step
        return leiju.Clustering(lengths % (task.count or 2))


class Plugin:
    @leiju.hookimpl
    def leiju_methods(self):
        return [ByLength()]


class Failing:
    @leiju.hookimpl
    def leiju_methods(self):
        raise RuntimeError("no licence")


class TestAMethodThatOnlyClusters(MethodConformance):
    method = "by-length"
    plugins = (Plugin(),)


def test_a_plugin_that_cannot_be_imported_is_reported_and_the_rest_work(monkeypatch, caplog):
    entries = [EntryPoint("broken", "no_such_module", "leiju"), *entry_points(group="leiju")]
    monkeypatch.setattr("leiju.interfaces.registry.entry_points", lambda group: entries)
    registry = Registry()
    assert "fusion" in registry.methods
    assert list(registry.failures) == ["broken"]
    assert "no_such_module" in caplog.text


def test_a_hook_that_raises_or_takes_a_used_name_is_reported():
    registry = Registry(Failing(), Plugin(), Plugin())
    assert {"fusion", "by-length"} <= set(registry.methods)
    assert sorted(failure.split(":")[0] for failure in registry.failures.values()) == [
        "RuntimeError",
        "ValueError",
    ]


def test_options_are_checked_by_the_methods_model():
    with pytest.raises(leiju.InputError, match=r"'wide' for .options..step"):
        create_pipeline(
            Settings(method="by-length", options={"step": "wide"}), registry=Registry(Plugin())
        )
