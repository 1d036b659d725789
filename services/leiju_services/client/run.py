"""Read, edit and reuse a finished job on its gateway."""

import json
import threading
import uuid
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter

from leiju.corpus import Source, from_texts
from leiju.filesystem.inputs import fingerprint_inputs
from leiju.messages import Message
from leiju.output import check_not_corpus, check_output_path, write_file
from leiju.result.creation import deserialize_result
from leiju.result.edits import RowReference
from leiju.storage.run_files import STATE_FILE
from leiju_services.client.forms import ColumnNames, Conditions, build_file_form
from leiju_services.client.transport import Transport
from leiju_services.errors import ConflictError
from leiju_services.results.schemas import Assignments, Row, RowDetail, Rows, Summary

_PAGE_SIZE = 1000


class RemoteRun:
    """A job's result on the server. Reads return the current revision; edits are idempotent.

    After `summary` or `rows`, an edit raises `ConflictError` if another client has edited since.
    """

    def __init__(self, transport: Transport, path: str) -> None:
        self._transport, self._path = transport, path
        self._expected_revision: int | None = None
        self._pending_keys: dict[str, str] = {}
        """The idempotency key of each edit whose outcome is unknown, by its JSON body."""
        self._lock = threading.Lock()

    def summary(self) -> Summary:
        """Return the clusters, and the edits that can be undone."""
        with self._lock:
            summary = Summary.model_validate_json(self._send_request("GET", "clusters"))
            self._expected_revision = summary.revision
        return summary

    def rows(
        self,
        cluster: str = "",
        search: str = "",
        order: Literal["row", "highest", "lowest"] = "row",
    ) -> Iterator[Row]:
        """Yield the rows of `cluster` (default: all) that contain every word of `search`."""
        query = {"cluster": cluster, "search": search, "order": order, "limit": _PAGE_SIZE}
        with self._lock:
            first_page = Rows.model_validate_json(self._send_request("GET", "rows", params=query))
            self._expected_revision = first_page.revision
        yield from first_page.rows
        for offset in range(_PAGE_SIZE, first_page.total, _PAGE_SIZE):
            content = self._send_request("GET", "rows", params=query | {"offset": offset})
            if (page := Rows.model_validate_json(content)).revision != first_page.revision:
                raise ConflictError(Message("jobs-edited-while-reading"))
            yield from page.rows

    def why(self, row: int, clause: int | None = None) -> RowDetail:
        """Return a row in full, and why it is in its cluster."""
        content = self._send_request(
            "GET", f"rows/{row:d}", params={"clause": clause} if clause else {}
        )
        return TypeAdapter(RowDetail).validate_json(content)

    def rename(self, cluster: str, name: str) -> Summary:
        return self._send_edit(action="rename", cluster=cluster, name=name)

    def merge(self, *clusters: str) -> Summary:
        return self._send_edit(action="merge", clusters=clusters)

    def split(self, cluster: str, count: int) -> Summary:
        return self._send_edit(action="split", cluster=cluster, count=count)

    def move(
        self, row: int | Iterable[RowReference], cluster: str, clause: int | None = None
    ) -> Summary:
        if isinstance(row, Iterable):
            return self._send_edit(action="move", rows=list(row), cluster=cluster)
        return self._send_edit(action="move", row=row, cluster=cluster, clause=clause)

    def refit(self) -> Summary:
        return self._send_edit(action="refit")

    def describe_clusters(self, llm: str) -> Summary:
        """Have the LLM that the operator offers as `llm` write the names and summaries."""
        return self._send_edit(action="describe", llm=llm)

    def undo(self, revision: int | None = None) -> Summary:
        """Undo the latest edit. Raise `ConflictError` if `revision` is not the current one."""
        return self._send_edit(action="undo", revision=revision)

    def assign(self, texts: Iterable[str | None]) -> Assignments:
        """Assign `texts` to the clusters, and flag those that fit none."""
        body = {"texts": from_texts(texts).table.columns["text"]}
        return Assignments.model_validate_json(self._send_request("POST", "assign", json=body))

    def assign_file(
        self,
        source: Source | str,
        out: str | Path,
        *,
        text: ColumnNames = (),
        where: Conditions = (),
        sheets: Sequence[str] = (),
        per_line: bool | None = None,
        force: bool = False,
    ) -> None:
        """Write the CSV file of `leiju assign` to `out`."""
        self._check_output(Path(out), ".csv", force=force, source=source)
        form = build_file_form(source, text, where, sheets, per_line)
        write_file(
            self._send_request("POST", "assign", params={"format": "csv"}, **form), Path(out)
        )

    def append_records(self, texts: Iterable[str | None], *, period: str | None = None) -> str:
        """Start a job that appends `texts` to this result, and return its id."""
        body = {"texts": from_texts(texts).table.columns["text"], "period": period}
        return self._submit_batch(json=body)

    def append_file(
        self,
        source: Source | str,
        *,
        text: ColumnNames = (),
        where: Conditions = (),
        sheets: Sequence[str] = (),
        per_line: bool | None = None,
        period: str | None = None,
    ) -> str:
        """Start a job that appends the rows of a file to this result, and return its id."""
        form = build_file_form(source, text, where, sheets, per_line)
        form["data"] |= {"period": period} if period else {}
        return self._submit_batch(**form)

    def export(self, out: str | Path, *, force: bool = False) -> None:
        """Write the workbook of `leiju export` to `out`."""
        self._check_output(Path(out), ".xlsx", force=force)
        write_file(self._send_request("GET", "workbook"), Path(out))

    def share(
        self,
        out: str | Path,
        columns: ColumnNames = (),
        *,
        quotes: bool = True,
        force: bool = False,
    ) -> None:
        """Write the file of `leiju export --share`: a report for `.html`, else a workbook."""
        file_format = "html" if Path(out).suffix.lower() == ".html" else "xlsx"
        self._check_output(Path(out), f".{file_format}", force=force)
        query = {"format": file_format, "column": columns, "quotes": quotes}
        write_file(self._send_request("GET", "shareable", params=query), Path(out))

    def _submit_batch(self, **body: Any) -> str:
        headers = {"Idempotency-Key": uuid.uuid4().hex}
        return str(json.loads(self._send_request("POST", "append", headers=headers, **body))["id"])

    def _check_output(self, path: Path, suffix: str, *, force: bool, source: object = None) -> None:
        check_output_path(path, suffix, force=force, inputs=fingerprint_inputs([source]))
        check_not_corpus(
            path,
            lambda: deserialize_result(self._send_request("GET", f"files/{STATE_FILE}")).corpus,
        )

    def _send_edit(self, revision: int | None = None, **edit: Any) -> Summary:
        with self._lock:
            edit["revision"] = self._expected_revision if revision is None else revision
            body = json.dumps(edit)
            headers = {"Idempotency-Key": self._pending_keys.setdefault(body, uuid.uuid4().hex)}
            content = self._send_request("POST", "edits", json=edit, headers=headers)
            del self._pending_keys[body]
            summary = Summary.model_validate_json(content)
            if self._expected_revision is not None:
                self._expected_revision = summary.revision
        return summary

    def _send_request(self, method: str, name: str, **arguments: Any) -> bytes:
        return self._transport.send_request(method, f"{self._path}/{name}", **arguments).content
