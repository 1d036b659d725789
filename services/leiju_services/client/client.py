"""The Python client."""

import contextlib
import json
import os
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from leiju.corpus import Source, from_texts
from leiju.corpus.groups import add_group_column
from leiju.domain.classification_settings import (
    TAXONOMY_KIND,
    convert_category_names,
    require_categories,
)
from leiju.domain.settings import Settings
from leiju.domain.validation import validate_model
from leiju.errors import InputError
from leiju.messages import Message
from leiju.result.creation import deserialize_result
from leiju.result.model import Result
from leiju.storage.run_directory import write_run_directory
from leiju.storage.run_files import STATE_FILE
from leiju_services.client.forms import build_file_form, build_table_upload
from leiju_services.client.run import RemoteRun
from leiju_services.client.transport import Transport
from leiju_services.errors import NotFoundError, ServiceError
from leiju_services.jobs.status import Status
from leiju_services.knowledge.content import describe_content
from leiju_services.knowledge.names import build_default_name, check_name

KnowledgeNames = Mapping[str, str | Path] | None

# The polling interval grows with the time already waited.
_MIN_POLL_SECONDS, _MAX_POLL_SECONDS, _POLL_GROWTH_RATE = 0.02, 1, 0.05


class Client:
    """Bad input raises `InputError`, and a failure of the service raises `ServiceError`."""

    def __init__(self, url: str, api_key: str | None = None, *, patience: float = 120) -> None:
        """`api_key` defaults to `LEIJU_API_KEY`; `patience` is the retry timeout in seconds."""
        self._transport = Transport(url, api_key or os.environ.get("LEIJU_API_KEY"), patience)
        self._send_request = self._transport.send_request

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._transport.http.close()

    def cluster(self, texts: Iterable[str | None], clusters: Any = None, **options: Any) -> Result:
        """Submit texts, wait, and return the result."""
        job_id = self.submit(texts, clusters=clusters, **options)
        self.wait(job_id)
        return self.result(job_id)

    def classify(
        self,
        texts: Iterable[str | None],
        taxonomy: str | Path | Iterable[str] | None = None,
        *,
        label_column: Iterable[object] | None = None,
        knowledge: KnowledgeNames = None,
        **settings: Any,
    ) -> Result:
        """Submit texts as `leiju.classify` takes them, wait, and return the result.

        `taxonomy` may also be the name of one on the server.
        """
        knowledge, corpus = dict(knowledge or {}), from_texts(texts)
        if isinstance(taxonomy, str | Path):
            knowledge[TAXONOMY_KIND] = taxonomy
        elif taxonomy is not None and (categories := convert_category_names(taxonomy)):
            settings["categories"] = categories
        if label_column is not None:
            corpus, settings["label_column"] = add_group_column(
                corpus, label_column, "label_column"
            )
        require_categories(settings | knowledge)
        # A reader skips a record whose cells are all blank.
        corpus, _ = add_group_column(corpus, corpus.table.rows, "index")
        upload = build_table_upload("texts.json", corpus.table)
        job_id = self.submit_file(upload, text=corpus.text_columns, knowledge=knowledge, **settings)
        self.wait(job_id)
        return self.result(job_id)

    def submit(
        self, texts: Iterable[str | None], *, knowledge: KnowledgeNames = None, **settings: Any
    ) -> str:
        """Submit `texts` and return the job id.

        `knowledge` maps each kind to a local file or to a name on the server.
        """
        fields = self._build_fields(settings, knowledge)
        return self._submit_job(json={"texts": from_texts(texts).table.columns["text"], **fields})

    def submit_file(
        self,
        source: Source | str,
        *,
        text: Sequence[str] = (),
        where: Sequence[tuple[str, str]] = (),
        sheets: Sequence[str] = (),
        per_line: bool | None = None,
        knowledge: KnowledgeNames = None,
        **settings: Any,
    ) -> str:
        """Submit a file or a directory of documents, and return the job id."""
        form = build_file_form(source, text, where, sheets, per_line)
        form["data"] |= {
            name: value if isinstance(value, str) else json.dumps(value)
            for name, value in self._build_fields(settings, knowledge).items()
        }
        return self._submit_job(**form)

    def preview(self, source: Source | str, *, sheets: Sequence[str] = ()) -> dict[str, Any]:
        """Return a file's columns and first rows, as the server would read them."""
        form = build_file_form(source, sheets=sheets)
        return dict(self._send_request("POST", "preview", **form).json())

    def status(self, job_id: str) -> Status:
        return Status.model_validate(self._send_request("GET", _get_job_path(job_id)).json())

    def wait(self, job_id: str, progress: Callable[[str, float], None] | None = None) -> Status:
        """Poll a job until it ends. Raise an error if it failed or was cancelled."""
        start_time = time.monotonic()
        while not (status := self.status(job_id)).is_terminal:
            if progress:
                progress(status.stage or status.state, status.progress)
            elapsed = time.monotonic() - start_time
            time.sleep(min(_MIN_POLL_SECONDS + elapsed * _POLL_GROWTH_RATE, _MAX_POLL_SECONDS))
        if status.state != "succeeded":
            error_type = InputError if status.bad_input else ServiceError
            if status.error:
                raise error_type.from_worded_text(status.error, status.error_code)
            raise error_type(Message("gateway-job-cancelled", id=job_id))
        return status

    def files(self, job_id: str) -> dict[str, bytes]:
        """Return the files of the job's run directory, all from one revision."""
        path = f"{_get_job_path(job_id)}/files"
        listing = self._send_request("GET", path).json()
        if any(name != Path(name).name or name in ("", "..") for name in listing["files"]):
            raise ServiceError(Message("jobs-unsafe-file-name"))
        query = {"revision": listing["revision"]}
        return {
            name: self._send_request("GET", f"{path}/{quote(name)}", params=query).content
            for name in listing["files"]
        }

    def result(self, job_id: str) -> Result:
        return deserialize_result(self.files(job_id)[STATE_FILE])

    def run(self, job_id: str) -> RemoteRun:
        """Return a handle for reading, editing and assigning to a job's result on the server."""
        return RemoteRun(self._transport, _get_job_path(job_id))

    def download(self, job_id: str, output_directory: str | Path, *, force: bool = False) -> None:
        """Write the job's run directory to `output_directory`, as `leiju cluster` does."""
        write_run_directory(self.files(job_id), Path(output_directory), force=force)

    def cancel(self, job_id: str) -> Status:
        return Status.model_validate(
            self._send_request("POST", f"{_get_job_path(job_id)}/cancel").json()
        )

    def delete(self, job_id: str) -> None:
        """Delete a job. A missing job is not an error."""
        with contextlib.suppress(NotFoundError):
            self._send_request("DELETE", _get_job_path(job_id))

    def jobs(self) -> Iterator[Status]:
        """Yield every job, newest first."""
        cursor: dict[str, str] = {}
        while True:
            page = self._send_request("GET", "jobs", params=cursor).json()
            yield from map(Status.model_validate, page["jobs"])
            if not page["next"]:
                return
            cursor = {"before": page["next"]}

    def knowledge(self) -> list[dict[str, Any]]:
        """Return the server's registered knowledge sources and uploads."""
        return list(self._send_request("GET", "knowledge").json())

    def upload_knowledge(self, kind: str, path: str | Path, name: str | None = None) -> str:
        """Upload `path` and return its name. By default `name` includes the content digest."""
        path = Path(path)
        if not path.is_file():
            raise InputError(Message("jobs-cli-upload-not-a-file", path=path, kind=kind))
        if name is None:
            name = build_default_name(path.name, describe_content(path).digest)
            if any((entry["kind"], entry["name"]) == (kind, name) for entry in self.knowledge()):
                return name
        with path.open("rb") as file:
            files = {"file": (path.name, file)}
            self._send_request("POST", "knowledge", data={"kind": kind, "name": name}, files=files)
        return name

    def delete_knowledge(self, kind: str, name: str) -> None:
        """Delete an upload if it exists. Raise `ConflictError` if a job uses it."""
        with contextlib.suppress(NotFoundError):
            self._send_request("DELETE", f"knowledge/{check_name(kind)}/{check_name(name)}")

    def _build_fields(self, settings: dict[str, Any], knowledge: KnowledgeNames) -> dict[str, Any]:
        fields = validate_model(Settings, settings).model_dump(mode="json", exclude_defaults=True)
        names = {
            kind: self.upload_knowledge(kind, location) if _is_local_path(location) else location
            for kind, location in (knowledge or {}).items()
        }
        return fields | {"knowledge": names}

    def _submit_job(self, **body: Any) -> str:
        headers = {"Idempotency-Key": uuid.uuid4().hex}
        return str(self._send_request("POST", "jobs", headers=headers, **body).json()["id"])


def _get_job_path(job_id: str) -> str:
    return f"jobs/{quote(job_id, safe='')}"


def _is_local_path(location: str | Path) -> bool:
    return isinstance(location, Path) or os.path.exists(location)  # noqa: PTH110 (never raises)
