import pytest

from leiju import InputError
from tests.services.samples import TEXTS
from tests.storage.directories import append_note, get_mode, read_files
from tests.storage.test_inputs import write_workbook


@pytest.fixture(scope="module")
def job_id(harness):
    harness.client.wait(job_id := harness.client.submit(TEXTS, clusters=8))
    return job_id


def test_the_client_never_replaces_an_input(harness, job_id, tmp_path):
    run = harness.client.run(job_id)
    workbook = write_workbook(tmp_path / "source.xlsx", ["text", *TEXTS])
    (source := tmp_path / "in.csv").write_text("text\n量子纠缠\n", "utf-8")
    before = read_files(tmp_path)
    with pytest.raises(InputError, match="an input"):
        run.assign_file(str(source), source, force=True)
    for write_workbook_output in (run.export, run.share):
        with pytest.raises(InputError, match="an input"):
            write_workbook_output(workbook, force=True)
    assert read_files(tmp_path) == before


def test_a_download_keeps_notes_and_modes(harness, job_id, tmp_path):
    harness.client.download(job_id, tmp_path)
    expected = append_note(tmp_path / "assignments.csv")
    for path in tmp_path.iterdir():
        path.chmod(0o600)
    harness.client.download(job_id, tmp_path, force=True)
    assert (tmp_path / "assignments.edited-1.csv").read_bytes() == expected
    assert {get_mode(path) for path in tmp_path.iterdir()} == {0o600}
