"""Parse a JSON body or a form into a `Submission`. `Settings` validates the values."""

import hashlib
import json
from typing import Any

from fastapi import HTTPException, Request
from pydantic import BaseModel, Field, SkipValidation
from starlette.datastructures import FormData, UploadFile

from leiju.corpus import Corpus, Limits, Upload, decode, from_texts, read_corpus
from leiju.corpus.source import replace_surrogates
from leiju.domain.settings import SettingKind, Settings, list_setting_names
from leiju.domain.validation import validate_model
from leiju.errors import InputError
from leiju.messages import Message
from leiju.pipeline.definition import Pipeline
from leiju_services.jobs.service import Submission
from leiju_services.option_values import parse_option_value

_MAX_NAME_CHARACTERS = 255


class JobRequest(Settings):
    """The settings and knowledge of a new job."""

    knowledge: dict[str, str] = Field(
        {}, description="For each kind of knowledge, a name from `GET /v1/knowledge`."
    )

    def to_settings(self) -> Settings:
        try:
            self.model_dump_json(include=set(Settings.model_fields))
        except ValueError:
            raise InputError(Message("jobs-invalid-setting-value")) from None
        return Settings.model_construct(
            **{name: getattr(self, name) for name in Settings.model_fields}
        )


class TextsField(BaseModel):
    """Texts in a JSON body."""

    texts: SkipValidation[list[str | None]] = Field(
        description="One for each record.", examples=[["今天股市大涨", "球队赢得比赛"]]
    )


class FileFields(BaseModel):
    """Texts in a form's file."""

    file: SkipValidation[str] = Field(
        description="txt, CSV, Excel, JSON, Parquet, Word, PDF or RIS, which may be gzipped.",
        json_schema_extra={"format": "binary"},
    )
    text: list[str] = Field([], description="The text column; repeat to join several.")
    where: list[str] = Field([], description="COLUMN=VALUE selects rows; repeat for more.")
    sheet: list[str] = Field([], description="A workbook's sheet to read; repeat for more.")

    def parse_conditions(self) -> list[tuple[str, str]]:
        return [parse_condition(condition) for condition in self.where]


class TextsRequest(TextsField, JobRequest):
    """A job whose texts are in the request."""


class FileRequest(FileFields, JobRequest):
    """A job whose texts are in a file. Encode lists and objects as JSON."""


def get_media_type(request: Request) -> str:
    """Return the media type of the request body, without parameters."""
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


def is_form_request(request: Request) -> bool:
    """Return True for a multipart form and False for JSON. Raise 415 for other media types."""
    if get_media_type(request) not in ("application/json", "multipart/form-data"):
        raise HTTPException(415, Message("jobs-media-type"))
    return get_media_type(request) == "multipart/form-data"


def parse_json_submission(body: bytes, limits: Limits) -> Submission:
    """Parse a JSON job request."""
    request = validate_model(TextsRequest, parse_texts(body))
    return Submission(
        request.to_settings(),
        request.knowledge,
        lambda pipeline: from_texts(request.texts, limits=limits),
        hashlib.sha256(body).hexdigest(),
    )


def parse_form_submission(form: FormData, limits: Limits) -> Submission:
    """Parse a multipart job request."""
    upload, fields = read_upload(form), parse_form_fields(form)
    request = validate_model(FileRequest, fields | {"file": upload.name})
    where = request.parse_conditions()

    def load_corpus(pipeline: Pipeline) -> Corpus:
        prefer = pipeline.method.text_columns
        return read_corpus(
            upload,
            text=request.text,
            where=where,
            sheets=request.sheet,
            prefer=prefer,
            limits=limits,
        )

    digest = hashlib.sha256(json.dumps([upload.name, fields], sort_keys=True).encode())
    digest.update(upload.data)
    name = upload.name[:_MAX_NAME_CHARACTERS]
    return Submission(
        request.to_settings(), request.knowledge, load_corpus, digest.hexdigest(), name
    )


def read_upload(form: FormData) -> Upload:
    """Read the form's file into memory."""
    file = get_form_file(form)
    return Upload(replace_surrogates(file.filename or "upload"), file.file.read())


def parse_form_fields(form: FormData) -> dict[str, Any]:
    """Return the form's fields except `file`, parsing lists and objects as JSON."""
    return {name: _parse_form_value(form, name) for name in form if name != "file"}


def get_form_file(form: FormData) -> UploadFile:
    """Return the form's file."""
    files = [(name, value) for name, value in form.multi_items() if isinstance(value, UploadFile)]
    if [name for name, _ in files] != ["file"]:
        raise InputError(Message("jobs-one-file"))
    return files[0][1]


def parse_texts(body: bytes) -> dict[str, Any]:
    """Parse `body` as a JSON object whose `texts` field is a list."""
    fields = parse_object(body)
    if not isinstance(fields.get("texts"), list):
        raise InputError(Message("jobs-texts-not-a-list"))
    return fields


def parse_object(body: bytes) -> dict[str, Any]:
    """Parse `body` as a JSON object."""
    try:
        try:
            fields = json.loads(body)
        except UnicodeDecodeError:  # curl in a Chinese Windows console sends GBK.
            fields = json.loads(decode(body))
    except (ValueError, RecursionError) as error:
        raise InputError(Message("jobs-invalid-json", cause=error)) from None
    if not isinstance(fields, dict):
        raise InputError(Message("jobs-body-not-an-object"))
    return fields


def _parse_form_value(form: FormData, name: str) -> Any:
    values = [str(value) for value in form.getlist(name)]
    if name in ("text", "where", "sheet") or len(values) > 1:
        return values
    value = parse_option_value(values[0])
    is_one_word = isinstance(value, str) and name in list_setting_names(SettingKind.WORD_LIST)
    return values if is_one_word else value


def parse_condition(text: str) -> tuple[str, str]:
    """Split COLUMN=VALUE at the first `=`."""
    column, separator, value = text.partition("=")
    if not column or not separator:
        raise InputError(Message("jobs-invalid-condition", value=repr(text)[:60]))
    return column, value
