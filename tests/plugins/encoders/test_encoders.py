import numpy as np
import pytest

import leiju
from leiju.algorithms.metrics import compute_agreement_metrics
from leiju.interfaces.registry import open_knowledge
from leiju.testing import MethodConformance
from leiju_plugins.encoders.model import split_passages
from tests.harness.endpoint import embed_characters
from tests.harness.services import ServiceHarness


class TestFusionWithAnEncoder(MethodConformance):
    method = "fusion"

    @pytest.fixture(autouse=True)
    def _encoder(self, tmp_path):
        vectors = [embed_characters(text) for text in [*self.texts, "。。。"]]
        np.savez(tmp_path / "v.npz", texts=[*self.texts, "。。。"], vectors=vectors)
        self.knowledge = {"encoder": tmp_path / "v.npz"}


def test_an_encoder_sees_natural_text_once(endpoint, monkeypatch):
    monkeypatch.setenv("LEIJU_ENCODER_API_KEY", "secret")
    texts = ["我不喜欢这家店", "手機電池 iPhone", "我不喜欢这家店", ""]
    cold, warm = (leiju.cluster(texts, 2, encoder=endpoint.location) for _ in range(2))
    assert sorted(endpoint.texts) == sorted(texts[:2])
    assert cold.scores.tolist() == warm.scores.tolist()
    assert {request.key for request in endpoint.requests} == {"Bearer secret"}


def test_only_a_sample_is_encoded_and_every_text_is_placed(endpoint, comments):
    result = leiju.cluster(comments, 8, encoder=endpoint.location, encoder_sample=100)
    assert len(endpoint.texts) == 100
    assert result.unassigned == 2
    assert "A sample of 100" in result.notes[0]


def test_a_busy_endpoint_is_retried_and_a_refusal_is_reported(endpoint):
    encoder = open_knowledge({"encoder": endpoint.location})["encoder"]
    endpoint.statuses = [429, 503]
    [cat, _] = encoder.encode(["猫", "狗"])
    np.testing.assert_allclose(
        cat, embed_characters("猫") / np.linalg.norm(embed_characters("猫")), 1e-2
    )
    endpoint.statuses = [401]
    with pytest.raises(leiju.InputError, match="401"):
        encoder.encode(["车"])


def test_a_long_text_is_read_from_start_to_end():
    passages = split_passages("开头" + "中" * 5000 + "结尾", 128)
    assert (passages[0][:2], passages[-1][-2:]) == ("开头", "结尾")
    assert max(map(len, passages)) <= 128


@pytest.mark.parametrize("thesaurus", ["none", None])
def test_good_vectors_help_and_noise_does_little_harm(comments, topics, thesaurus):
    rng = np.random.default_rng(0)
    noise = rng.standard_normal((len(comments), 64))
    telling = noise + 4 * np.eye(64)[np.unique(topics, return_inverse=True)[1]]
    plain, helped, confused = (
        compute_agreement_metrics(topics, result.cluster_indices)["ami"]
        for result in (
            leiju.cluster(comments, 8, encoder=vectors, thesaurus=thesaurus)
            for vectors in (None, telling, noise)
        )
    )
    assert helped > max(plain + 0.1, 0.93)
    assert confused > plain - 0.1


def test_assigning_checks_the_encoder(endpoint, comments):
    result = leiju.cluster(comments[:30], 3, encoder=endpoint.location)
    assert result.assign(["配送太慢"], encoder=endpoint.location).labels[0]
    with pytest.raises(leiju.InputError, match="used `encoder`"):
        result.assign(["配送太慢"])
    with pytest.raises(leiju.InputError, match="differs"):
        result.assign(["配送太慢"], encoder=endpoint.location + "-other")


@pytest.mark.parametrize("vectors", [[[1.0, 2.0]], [[1.0], [np.nan]], [[1.0], [1.0, 2.0]]])
def test_bad_vectors_are_refused(vectors):
    with pytest.raises(leiju.InputError, match="vector"):
        leiju.cluster(["猫", "狗"], encoder=vectors)


def test_represent_workers_share_the_encoding_and_give_the_same_result(
    endpoint, comments, tmp_path
):
    with ServiceHarness(tmp_path / "rig") as harness:
        harness.start_redis()
        harness.start_gateway(
            f"--offer=encoder:tiny={endpoint.location}", "--shard-characters=40000"
        )
        worker = harness.start_worker(concurrency=2)
        harness.wait_ready()
        remote = harness.client.cluster(comments, 8, knowledge={"encoder": "tiny"})
        assert worker.read_output().count("step=encoder") > 1
    local = leiju.cluster(comments, 8, encoder=endpoint.location)
    assert (remote.labels, remote.scores.tolist()) == (local.labels, local.scores.tolist())


def test_cached_vectors_are_discarded_when_the_model_changes_under_its_name(endpoint):
    encoder = open_knowledge({"encoder": endpoint.location})["encoder"]
    before = encoder.encode(["猫"])
    endpoint.sign = -1
    np.testing.assert_allclose(encoder.encode(["猫"]), -before)


def test_assigning_refuses_a_model_that_changed_under_its_name(endpoint, comments, tmp_path):
    leiju.cluster(comments[:30], 3, encoder=endpoint.location).save(tmp_path / "run")
    result = leiju.load(tmp_path / "run")
    assert len(result.assign(["配送太慢"], encoder=endpoint.location).labels) == 1
    endpoint.sign = -1
    with pytest.raises(leiju.InputError, match="changed under its name"):
        result.assign(["配送太慢"], encoder=endpoint.location)


def test_classifying_encodes_the_names_of_the_categories(endpoint, comments):
    arguments = {"encoder": endpoint.location, "encoder_sample": 100}
    result = leiju.classify(comments, ["退款与客服", "配送慢"], **arguments)
    assert "退款与客服" in endpoint.texts
    [label] = result.assign(["客服一直不给退款"], encoder=endpoint.location).labels
    assert result[label].name == "退款与客服"
