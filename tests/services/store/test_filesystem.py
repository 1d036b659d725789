import pytest

from leiju import InputError
from leiju_services.store import check_store, open_store
from tests.harness.s3 import check_store_contract


def test_filesystem_store_satisfies_the_contract(tmp_path):
    check_store_contract(open_store(str(tmp_path / "new" / "store")), tmp_path)


def test_unusable_store_location_is_rejected(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="cannot be written"):
        check_store(open_store(str(tmp_path / "file")))
    with pytest.raises(InputError, match="s3://"):
        open_store("memory://store")
