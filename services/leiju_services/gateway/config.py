"""The gateway's configuration."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Config:
    """Each field is a flag of `leiju serve`, except `api_key`, which is `LEIJU_API_KEY`."""

    store: str
    host: str = "127.0.0.1"
    port: int = 8000
    broker: str | None = None
    api_key: str | None = None
    allow_host: tuple[str, ...] = ()
    offer: tuple[tuple[str, str, str], ...] = ()
    concurrency: int = 2
    lease_seconds: float = 30
    retention_days: float | None = None
    shard_characters: int | None = None
    max_upload_mb: int = 256
    max_unpacked_mb: int = 1024
    max_rows: int = 1_000_000
    max_text_length: int = 1_000_000
    max_queue: int = 1000
