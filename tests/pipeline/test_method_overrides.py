"""A plugin's method can override naming, prediction and the reason for an unusable text."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import leiju
from leiju.prediction.predictor import Prediction
from leiju.testing import MethodConformance
from leiju_plugins.methods.fusion import Fusion


class Overriding(Fusion):
    name = "overriding"
    unusable_reason = "too short"

    def usable(self, documents, lookup_results):
        return np.diff(documents.tokens.offsets) > 2

    def name_clusters(self, naming):
        clusters = super().name_clusters(naming)
        return tuple(replace(cluster, name=f"第{cluster.id}组") for cluster in clusters)

    def create_predictor(self, run, job):
        def predict_first_cluster(task, coverage):
            count = len(task)
            return Prediction(np.zeros(count, int), np.ones(count), np.zeros(count, bool))

        return predict_first_cluster


@pytest.fixture
def suite():
    suite = MethodConformance()
    suite.method = "overriding"
    suite.plugins = [SimpleNamespace(leiju_methods=leiju.hookimpl(lambda: [Overriding()]))]
    return suite


def test_its_names_and_its_reason_are_stored(suite, tmp_path):
    suite.run([*suite.texts, "猫"]).save(tmp_path / "run")
    result = leiju.load(tmp_path / "run")
    assert [cluster.name for cluster in result.clusters] == ["第C1组", "第C2组", "第C3组"]
    assert result.reasons[-1] == "too short"


def test_the_conformance_suite_rejects_predicting_one_cluster_for_every_text(suite):
    with pytest.raises(AssertionError):
        suite.test_assigns_its_own_texts_as_it_clustered_them()
