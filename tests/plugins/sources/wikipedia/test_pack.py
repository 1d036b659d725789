import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from leiju import InputError
from leiju_plugins.sources.wikipedia import pack
from tests.plugins.sources.wikipedia.dumps import import_example_pack

FORMAT_1_PACK = Path(__file__).with_name("fixtures") / "format-1"


def test_a_new_pack_has_the_file_names_of_format_1(tmp_path):
    actual, expected = (
        {path.name for path in directory.iterdir()}
        for directory in (import_example_pack(tmp_path), FORMAT_1_PACK)
    )
    assert actual == expected


def test_rewriting_a_format_1_pack_preserves_its_fingerprint(tmp_path):
    wiki, writer = pack.open_pack(FORMAT_1_PACK), pack.PackWriter(tmp_path)
    for part_name, (attribute, _) in pack._PART_TO_ATTRIBUTE.items():
        writer.write_part(part_name, getattr(wiki, attribute))
    manifest = json.loads((FORMAT_1_PACK / "wiki.json").read_bytes())
    writer.write_manifest(manifest["counts"])
    assert pack.open_pack(tmp_path).fingerprint == manifest["fingerprint"]


@pytest.mark.parametrize("change", [lambda links: links + 10**6, lambda links: links.view("<f4")])
def test_a_pack_with_corrupt_arrays_does_not_open(change, tmp_path):
    links = import_example_pack(tmp_path) / "in_links.values.npy"
    np.save(links, change(np.load(links)))
    with pytest.raises(InputError, match="damaged"):
        pack.open_pack(links.parent)


def test_a_large_pack_is_validated_once_per_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(pack, "_MIN_CACHED_VALIDATION_BYTES", 0)
    imported = import_example_pack(tmp_path)
    valid, corrupt = (shutil.copytree(imported, tmp_path / name) for name in ("valid", "corrupt"))
    np.save(links := corrupt / "in_links.values.npy", np.load(links) + 1)
    with pytest.raises(InputError, match="fingerprint"):
        pack.open_pack(corrupt)
    pack.open_pack(valid)
    monkeypatch.delattr(pack, "_compute_digest")
    assert pack.open_pack(valid).articles == pack.open_pack(imported).articles == 48
