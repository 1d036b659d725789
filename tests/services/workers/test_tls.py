"""Celery and the lease client verify a `rediss://` server's certificate alike."""

import subprocess

import pytest
from kombu.exceptions import OperationalError
from redis import RedisError

from leiju_services.workers.celery_dispatcher import CeleryDispatcher
from tests.harness.services import ServiceHarness, find_free_port


@pytest.fixture(scope="module")
def tls_server(tmp_path_factory):
    """Return the port and the self-signed certificate, which is valid only for 127.0.0.1."""
    with ServiceHarness(tmp_path_factory.mktemp("tls")) as harness:
        port, certificate, key = (
            find_free_port(),
            harness.folder / "cert.pem",
            harness.folder / "key.pem",
        )
        command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]
        command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
        subprocess.run(command, check=True, capture_output=True)
        flags = ["--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key]
        harness.start_redis(*flags, "--tls-auth-clients", "no")
        yield port, certificate


@pytest.mark.parametrize(
    "template",
    [
        "rediss://127.0.0.1:{}/0",
        "rediss://127.0.0.1:{}/0?ssl_check_hostname=true",
        "rediss://localhost:{}/0?ssl_ca_certs={}",
    ],
)
def test_an_untrusted_or_mismatched_certificate_is_refused(tls_server, template):
    dispatcher = CeleryDispatcher(template.format(*tls_server), 1)
    with pytest.raises(RedisError, match="certificate verify failed"):
        dispatcher.redis.ping()
    with pytest.raises(OperationalError, match="certificate verify failed"):
        dispatcher.celery.connection_for_write().ensure_connection(max_retries=0)
    dispatcher.stop()


def test_a_certificate_named_in_the_url_is_trusted(tls_server):
    dispatcher = CeleryDispatcher("rediss://127.0.0.1:{}/0?ssl_ca_certs={}".format(*tls_server), 1)
    dispatcher.send_notification(dispatcher.lease_manager.register_job("0" * 32, is_small_job=True))
    assert dispatcher.redis.llen("leiju:preprocess") == 1
    dispatcher.stop()
