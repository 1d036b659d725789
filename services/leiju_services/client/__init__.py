"""The Python client for a gateway's REST API."""

from leiju_services.client.client import Client
from leiju_services.client.run import RemoteRun
from leiju_services.jobs.status import Status

__all__ = ["Client", "RemoteRun", "Status"]
