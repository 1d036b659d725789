import shutil

import pytest

from tests.compatibility.snapshots import FIXTURES


@pytest.fixture(scope="session")
def data_directory(tmp_path_factory):
    """The unpacked fixtures. A test copies what it modifies."""
    directory = tmp_path_factory.mktemp("format-1")
    shutil.unpack_archive(FIXTURES / "data.tar.xz", directory)
    return directory
