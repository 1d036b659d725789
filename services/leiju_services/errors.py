"""Exceptions that the gateway maps to HTTP statuses, and that the client raises again."""

from leiju.errors import InputError, LocalizedError


class NotFoundError(InputError):
    """The requested job, file or upload does not exist."""


class ConflictError(InputError):
    """The request conflicts with the current state of the job or knowledge name."""


class ServiceError(LocalizedError, OSError):
    """The service failed or is overloaded. The input is not the cause."""


class QueueFullError(ServiceError):
    """The number of unfinished jobs has reached `--max-queue`."""
