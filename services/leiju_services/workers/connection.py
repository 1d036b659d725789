"""The connection to Redis."""

from collections.abc import Iterator
from contextlib import contextmanager

from kombu.exceptions import OperationalError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from leiju.errors import InputError
from leiju.messages import Message

TIMEOUT_SECONDS = 2


def connect_to_redis(url: str) -> Redis:
    """Return a client for `url` with `TIMEOUT_SECONDS` and one retry. It connects on first use."""
    try:
        if not url.startswith(("redis://", "rediss://")):
            raise ValueError
        return Redis.from_url(
            url,
            decode_responses=True,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 1),
        )
    except ValueError:
        raise InputError(Message("operator-invalid-broker")) from None


@contextmanager
def translate_redis_errors() -> Iterator[None]:
    """Convert Redis and kombu errors to `ConnectionError`, which callers treat as transient."""
    try:
        yield
    except (RedisError, OperationalError) as error:
        raise ConnectionError(f"Redis cannot be reached: {error}") from error
