import pytest

import leiju
from tests.services.samples import FEW


@pytest.mark.parametrize("location", ["none", "mine.txt"])
def test_the_server_gives_the_local_result(harness, monkeypatch, location):
    monkeypatch.chdir(harness.folder)
    (harness.folder / "few.txt").write_text("\n".join(FEW), "utf-8")
    (harness.folder / "mine.txt").write_text("自定/行情: 股市 大涨 大跌", "utf-8")
    flags = ["--thesaurus", location, "--server", harness.url, "--out", "thesaurus", "--force"]
    assert harness.run_command("cluster", "few.txt", *flags).returncode == 0
    actual, expected = leiju.load("thesaurus"), leiju.cluster(FEW, thesaurus=location)
    assert actual.versions["thesaurus"] == expected.versions["thesaurus"]
    assert (actual.labels, actual.columns) == (expected.labels, expected.columns)
    assert ("thesaurus" in actual.state.view_states) == (location != "none")


def test_an_upload_cannot_be_named_none(harness, tmp_path):
    (tmp_path / "mine.txt").write_text("自定/行情: 股市", "utf-8")
    with pytest.raises(leiju.InputError, match="turns the thesaurus off"):
        harness.client.upload_knowledge("thesaurus", tmp_path / "mine.txt", "none")
