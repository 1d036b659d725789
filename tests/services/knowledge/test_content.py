from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from leiju import InputError
from leiju_services.knowledge.content import fetch_content, publish_content
from leiju_services.knowledge.names import sanitize_file_name
from leiju_services.store import open_store


@pytest.fixture
def store(tmp_path):
    (tmp_path / "pack" / "inner").mkdir(parents=True)
    (tmp_path / "pack" / "inner" / "a.bin").write_bytes(bytes(tmp_path))
    return open_store(str(tmp_path / "store"))


def test_a_copy_keeps_its_names_and_outlives_changes_to_the_original(store, tmp_path):
    digest = publish_content(store, tmp_path / "pack").digest
    (tmp_path / "pack" / "inner" / "a.bin").write_bytes(b"changed")
    assert publish_content(store, tmp_path / "pack").digest != digest
    copy = fetch_content(store, digest)
    assert (copy.name, (copy / "inner" / "a.bin").read_bytes()) == ("pack", bytes(tmp_path))


def test_corruption_in_the_store_is_detected(store, tmp_path):
    digest = publish_content(store, tmp_path / "pack").digest
    next((tmp_path / "store" / "knowledge" / "files").iterdir()).write_bytes(b"damaged")
    with pytest.raises(InputError, match="damaged"):
        fetch_content(store, digest)


@given(st.text(), st.sampled_from(["", ".ttl"]))
@example("..", "")
@example("C:\\Users\\我的 本体", ".ttl")
@example("很" * 300, ".ttl")
def test_an_uploads_name_stays_in_its_directory_and_keeps_its_suffix(stem, suffix):
    name = sanitize_file_name(stem + suffix)
    assert PurePosixPath(name).name == PureWindowsPath(name).name == name != ".."
    assert len(name.encode()) <= 255
    assert name.endswith(suffix)
