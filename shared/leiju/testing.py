"""The conformance suite. Subclass it in your plugin's tests, and pytest runs it:

class TestMine(MethodConformance):
    method = "mine"
"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from scipy import sparse

from leiju.corpus import from_texts
from leiju.domain.settings import Settings
from leiju.domain.validation import validate_model
from leiju.errors import InputError
from leiju.interfaces.registry import Registry, open_knowledge
from leiju.pipeline.artifacts import CORPUS, RUN, read_representation
from leiju.pipeline.deduplication import SHARD_CHARACTERS
from leiju.pipeline.definition import Pipeline, create_pipeline
from leiju.pipeline.plans import plan_fit
from leiju.pipeline.runner import execute_plan
from leiju.result.assign import Assigner
from leiju.result.creation import create_result, fit_result, load
from leiju.result.model import Result
from leiju.serialization import deserialize_value, serialize_value

_THEMES = [
    (["球队", "前锋", "门将", "教练"], ["赢得足球比赛", "联赛进球", "备战足球联赛", "输掉比赛"]),
    (["股市", "基金", "银行股", "大盘"], ["股价上涨", "股票下跌", "投资收益上涨", "股价下跌"]),
    (["牛肉", "豆腐", "鸡蛋", "白菜"], ["下锅翻炒", "加盐炖汤", "加酱油翻炒", "下锅炖汤"]),
]
_MIN_PREDICTION_AGREEMENT = 0.75


class MethodConformance:
    """The tests that every method must pass. Set `method`, and the other attributes as needed."""

    method: str
    options: Mapping[str, Any] = {}
    knowledge: Mapping[str, str | Path] = {}
    plugins: Sequence[object] = ()
    """Plugin modules that are not installed as entry points."""
    texts: Sequence[str] = tuple(a + b for theme in _THEMES for a, b in product(*theme))
    """Distinct texts, all of which the method can cluster."""
    clusters: int | None = 3
    """None for a method that takes no count."""

    def create_pipeline(self, cluster_count: int | None) -> Pipeline:
        registry = Registry(*self.plugins)
        values = {"method": self.method, "clusters": cluster_count, "options": dict(self.options)}
        knowledge = open_knowledge(self.knowledge, registry)
        return create_pipeline(validate_model(Settings, values), knowledge, registry)

    def run(self, texts: Sequence[str], shard_characters: int = SHARD_CHARACTERS) -> Result:
        """Cluster `texts` with the method under test."""
        pipeline = self.create_pipeline(self.clusters)
        return fit_result(pipeline, from_texts(texts), shard_characters=shard_characters)

    def test_gives_named_clusters_that_add_up(self) -> None:
        result = self.run(self.texts)
        clusters = result.clusters
        parent_ids = {cluster.parent for cluster in clusters}
        leaf_sizes = {
            cluster.id: cluster.size for cluster in clusters if cluster.id not in parent_ids
        }
        assert Counter(filter(None, result.labels)) == leaf_sizes
        assert all(cluster.name.strip() and cluster.examples for cluster in clusters)
        assert len({(cluster.parent, cluster.name) for cluster in clusters}) == len(clusters)
        assert ((result.scores >= 0) & (result.scores <= 1)).all()
        if self.clusters:
            assert result.unassigned == 0
            assert 2 <= sum(cluster.parent is None for cluster in clusters) <= self.clusters

    @pytest.mark.parametrize("texts", [[], ["", " "], ["。。。"]])
    def test_refuses_input_without_text(self, texts: list[str]) -> None:
        with pytest.raises(InputError):
            self.run(texts)

    @pytest.mark.parametrize("text_count", [1, 2, 5])
    def test_accepts_tiny_input_with_no_count(self, text_count: int) -> None:
        result = fit_result(self.create_pipeline(None), from_texts(self.texts[:text_count]))
        assert len(result.labels) == text_count

    def test_accepts_identical_texts(self) -> None:
        result = fit_result(self.create_pipeline(None), from_texts([self.texts[0]] * 20))
        assert len(set(result.labels)) == 1

    def test_leaves_an_empty_record_unassigned(self) -> None:
        result = self.run(["", *self.texts])
        assert (result.labels[0], result.reasons[0]) == (None, "empty text")

    def test_gives_duplicates_the_same_label(self) -> None:
        labels = self.run([*self.texts, *self.texts[:5]]).labels
        assert labels[-5:] == labels[:5]

    def test_is_deterministic(self) -> None:
        _assert_equal_results(self.run(self.texts), self.run(self.texts))

    def test_ignores_row_order(self) -> None:
        shuffled_texts = random.Random(0).sample(self.texts, len(self.texts))
        result, shuffled_result = self.run(self.texts), self.run(shuffled_texts)
        assert result.clusters == shuffled_result.clusters
        label_by_text = dict(zip(self.texts, result.labels, strict=True))
        assert shuffled_result.labels == [label_by_text[text] for text in shuffled_texts]

    @pytest.mark.parametrize("shard_characters", [1, 100])
    def test_ignores_shard_size(self, shard_characters: int) -> None:
        _assert_equal_results(self.run(self.texts), self.run(self.texts, shard_characters))

    def test_passes_only_plain_data_between_steps(self) -> None:
        values: dict[str, Any] = {CORPUS.name: from_texts(self.texts)}
        pipeline = self.create_pipeline(self.clusters)
        for step_index in range(len(plan_fit(pipeline))):
            # A new pipeline for each step, as on separate workers.
            step = plan_fit(self.create_pipeline(self.clusters))[step_index]
            for shard_index in range(step.count_tasks(values)):
                outputs = step.execute_task(values, shard_index)
                is_final = RUN in step.outputs
                values |= outputs if is_final else deserialize_value(serialize_value(outputs))
        _assert_equal_results(self.run(self.texts), create_result(pipeline, values[RUN.name]))

    def test_stored_state_reproduces_the_views(self) -> None:
        pipeline = self.create_pipeline(self.clusters)
        fitted = read_representation(execute_plan(plan_fit(pipeline), from_texts(self.texts)))
        for name, view in pipeline.views.items():
            state = deserialize_value(serialize_value(fitted.view_states[name]))
            lookup_result = fitted.lookup_results.get(name)
            matrix = view.transform(fitted.documents, lookup_result, state, pipeline.job)
            expected = sparse.csr_array(fitted.matrices[name]).toarray()
            np.testing.assert_allclose(sparse.csr_array(matrix).toarray(), expected, atol=1e-5)

    def test_assigns_its_own_texts_as_it_clustered_them(self) -> None:
        result, corpus = self.run(self.texts), from_texts(self.texts)
        assigner = Assigner(result, self.knowledge, Registry(*self.plugins))
        assert assigner.assign(corpus).labels == result.labels
        predicted_labels = assigner.assign(corpus, lookup=False).labels
        pairs = list(zip(result.labels, predicted_labels, strict=True))
        # Recall is averaged over clusters, so that always predicting the largest cannot pass.
        recalls = [
            np.mean([predicted == label for expected, predicted in pairs if expected == label])
            for label, size in Counter(result.labels).items()
            if size > 1
        ]
        assert not recalls or np.mean(recalls) >= _MIN_PREDICTION_AGREEMENT

    def test_saves_and_loads(self, tmp_path: Path) -> None:
        result = self.run(self.texts)
        result.save(tmp_path / "run")
        _assert_equal_results(result, load(tmp_path / "run"))

    def test_describes_itself_and_its_options(self) -> None:
        method = self.create_pipeline(None).method
        assert method.summary
        for name, field in method.options.model_fields.items():
            assert field.description, f"{name} has no description"
            assert not field.is_required(), f"{name} has no default"


def _assert_equal_results(expected: Result, actual: Result) -> None:
    assert actual.labels == expected.labels
    assert actual.scores.tolist() == expected.scores.tolist()
    assert actual.clusters == expected.clusters
    assert actual.columns == expected.columns
