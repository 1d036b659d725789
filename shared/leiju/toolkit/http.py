"""HTTP clients for external services, and their retry policy."""

from leiju.http_client import create_http_client
from leiju.http_retry import TransientError, is_retryable_response, send_with_retries

__all__ = ["TransientError", "create_http_client", "is_retryable_response", "send_with_retries"]
