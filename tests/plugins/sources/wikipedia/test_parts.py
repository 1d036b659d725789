import pytest
from hypothesis import given
from hypothesis import strategies as st

from leiju import InputError
from leiju_plugins.sources.wikipedia.importer import import_pack
from leiju_plugins.sources.wikipedia.parts import check_parts_complete
from tests.plugins.sources.wikipedia.dumps import build_xml_dump

NAME_FORMATS = [
    "zhwiki-2027-01-01-p{1}p{2}.xml.bz2",
    "zh_yuewiki-2027-01-01-p{1}p{2}.xml",
    "zhwiki-20260101-pages-articles{0}.xml-p{1}p{2}.bz2",
    "zhwiki-latest-pages-articles-multistream{0}.xml-p{1}p{2}.bz2",
]
# Deleted pages leave small gaps.
RANGES = [(1, 13, 50_000), (2, 50_001, 90_000), (3, 90_420, 200_000), (4, 200_001, 300_000)]


def list_parts(directory, indices, name_format=NAME_FORMATS[0]):
    return [directory / name_format.format(*RANGES[index]) for index in indices]


@given(st.sampled_from(NAME_FORMATS), st.lists(st.integers(0, 3), min_size=1))
def test_names_reveal_each_missing_part_before_the_last_one_given(
    tmp_path_factory, name_format, indices
):
    dumps = list_parts(tmp_path_factory.getbasetemp(), indices, name_format)
    if set(indices) == set(range(max(indices) + 1)):
        check_parts_complete(dumps)
    else:
        with pytest.raises(InputError, match="has the page ids"):
            check_parts_complete(dumps)


@pytest.mark.parametrize("prefix", ["", "./", "*"])
def test_the_checksum_list_reveals_a_missing_last_part(tmp_path, prefix):
    dumps = list_parts(tmp_path, range(4))
    lines = [f"{'0' * 64}  {prefix}{dump.name}\n" for dump in dumps]
    (tmp_path / "SHA256SUMS").write_text("".join(lines))
    check_parts_complete([*dumps[:3], dumps[3].with_suffix("")])
    with pytest.raises(InputError, match=r"1 of the 4 parts.*zhwiki-2027-01-01-p200001p300000"):
        check_parts_complete(dumps[:3])


def test_the_checksum_list_of_another_export_is_ignored(tmp_path):
    (tmp_path / "SHA256SUMS").write_bytes(b"\xff  zhwiki-2026-12-01-p1p9.xml.bz2\n")
    check_parts_complete(list_parts(tmp_path, [0, 1]))
    with pytest.raises(InputError, match="page ids 50001 to 90419"):
        check_parts_complete(list_parts(tmp_path, [0, 2]))


def test_a_partial_import_must_be_requested(tmp_path):
    [dump] = list_parts(tmp_path, [1])
    dump.write_bytes(build_xml_dump({"甲": "文"}))
    with pytest.raises(InputError, match="--partial"):
        import_pack([dump], tmp_path / "pack")
    assert list(tmp_path.iterdir()) == [dump]
    assert import_pack([dump], tmp_path / "pack", allow_partial=True)["articles"] == 1
