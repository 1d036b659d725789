"""The contract of a store, and the environment for an S3 server on loopback."""

import os
from concurrent.futures import ThreadPoolExecutor

from leiju_services.store import check_store

WRITER_COUNT = 4


def build_loopback_environment(port):
    """Return environment variables that direct every S3 call to `port` on 127.0.0.1."""
    return {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ENDPOINT_URL_S3": f"http://127.0.0.1:{port}",
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "NO_PROXY": "127.0.0.1",
    }


def check_store_contract(store, temporary_directory, file_size_bytes=1000):
    """Assert the behaviour that the services require of every store.

    Exactly one of several concurrent writers creates a key, a file of `file_size_bytes` survives a
    round trip, and deleting the prefix "a/b" is idempotent and does not delete "a/bb".
    """
    check_store(store)
    assert (store.read_object("a/none"), store.list_names("a")) == (None, [])

    payloads = [bytes([index]) for index in range(WRITER_COUNT)]
    with ThreadPoolExecutor(WRITER_COUNT) as pool:
        for key in (f"race/{index}" for index in range(3)):
            created = list(pool.map(store.create_object, [key] * WRITER_COUNT, payloads))
            assert sum(created) == 1, f"{sum(created)} writers created {key}, expected 1"
            assert store.read_object(key) == payloads[created.index(True)]

    source_path, copy_path = temporary_directory / "source", temporary_directory / "copy"
    source_path.write_bytes(os.urandom(file_size_bytes))
    assert [store.create_object("a/b/文件", source_path) for _ in range(2)] == [True, False]
    store.download_object("a/b/文件", copy_path)
    assert copy_path.read_bytes() == source_path.read_bytes()

    assert store.create_object("a/bb", b"")
    assert store.read_objects(["a/bb", "a/c"]) == [b"", None]
    assert store.list_names("a") == ["b", "bb"]
    for _ in range(2):
        store.delete_objects("a/b")
    assert (store.read_object("a/b/文件"), store.read_object("a/bb")) == (None, b"")
    store.delete_objects("a/bb")
    assert store.read_object("a/bb") is None
