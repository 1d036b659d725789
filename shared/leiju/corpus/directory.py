"""Read a directory of documents, with one record for each file or for each line."""

from pathlib import Path
from statistics import median

from leiju.corpus.cells import filter_nonblank, format_value_list, sample_evenly
from leiju.corpus.limits import Limits
from leiju.corpus.pdf import read_pdf_text
from leiju.corpus.source import decode, load_source, prefix_errors, replace_surrogates
from leiju.corpus.table import Table
from leiju.corpus.word import read_word_text
from leiju.errors import InputError, LimitError
from leiju.messages import Message, get_error_message, replace_in_message

_PLAIN_SUFFIXES = (".txt", ".text", "")
_DOCUMENT_READERS = {".docx": read_word_text, ".pdf": read_pdf_text}
_SUFFIXES = (*_PLAIN_SUFFIXES, ".md", *_DOCUMENT_READERS)
# A file with one text on each line has at least this many lines, and more than there are files.
_MIN_LIST_LINES = 5
# With this many lines in each file, the number of files is irrelevant.
_LONG_LIST_LINES = 100
_MAX_LIST_LINE_CHARACTERS = 140
_MIN_PARAGRAPH_FRACTION = 0.6


def read_directory(directory: Path, limits: Limits, per_line: bool | None = None) -> Table:
    """Read the documents under `directory`, recursively and sorted by path."""
    with prefix_errors(directory):
        visible_files = _list_visible_files(directory)
        paths = {
            name: path for name, path in visible_files.items() if path.suffix.lower() in _SUFFIXES
        }
        if not paths:
            raise InputError(
                Message(
                    "corpus-no-documents",
                    count=len(visible_files),
                    names=format_value_list(list(visible_files), 3),
                )
            )
        limits.check_limit("rows", len(paths))
        limits.check_limit("file_bytes", sum(path.stat().st_size for path in paths.values()))
    texts, notes = _read_texts(directory, paths, limits)
    if skipped_names := [name for name in visible_files if name not in paths]:
        notes.append(Message("corpus-skipped-files", names=format_value_list(skipped_names, 5)))
    if per_line is None:
        is_plain = all(path.suffix.lower() in _PLAIN_SUFFIXES for path in paths.values())
        if per_line := is_plain and _has_text_on_each_line(list(texts.values())):
            notes.append(Message("corpus-read-per-line"))
        elif _has_many_lines(list(texts.values())):
            notes.append(Message("corpus-read-per-file"))
    columns = {"file": list(texts), "text": list(texts.values())}
    if per_line:
        with prefix_errors(directory):
            columns = _split_into_lines(texts, limits)
    return Table(columns, list(range(1, len(columns["text"]) + 1)), tuple(notes))


def _list_visible_files(directory: Path) -> dict[str, Path]:
    entries = sorted(
        (path.relative_to(directory).as_posix(), path) for path in directory.rglob("*")
    )
    # Word marks an open document with a hidden file whose name starts with `~$`.
    return {
        replace_surrogates(name): path
        for name, path in entries
        if "/." not in f"/{name}" and not path.name.startswith("~$") and path.is_file()
    }


def _read_texts(
    directory: Path, paths: dict[str, Path], limits: Limits
) -> tuple[dict[str, str], list[str]]:
    """Return the text of each file, and a note on the Word and PDF files that are unreadable."""
    texts: dict[str, str] = {}
    errors: dict[str, InputError] = {}
    total_length = 0
    for name, path in paths.items():
        read_document = _DOCUMENT_READERS.get(path.suffix.lower())
        try:
            with prefix_errors(path):
                data = load_source(path, limits).data
                texts[name] = (
                    read_document(data, limits) if read_document else decode(data)
                ).strip()
        except InputError as error:
            if isinstance(error, LimitError) or not read_document:
                raise
            errors[name] = error
        total_length += len(texts.get(name, ""))
        limits.check_limit("unpacked_bytes", total_length, replace_surrogates(str(directory)))
    if not errors:
        return texts, []
    first_error = next(iter(errors.values()))
    if not texts:
        raise first_error
    cause = replace_in_message(get_error_message(first_error), f"{directory}/", "")
    return texts, [
        Message("corpus-skipped-unreadable", names=format_value_list(list(errors), 5), reason=cause)
    ]


def _has_many_lines(texts: list[str]) -> bool:
    line_count = median(len(filter_nonblank(text.split("\n"))) for text in sample_evenly(texts))
    return line_count >= min(max(_MIN_LIST_LINES, len(texts) + 1), _LONG_LIST_LINES)


def _has_text_on_each_line(texts: list[str]) -> bool:
    """Return whether `texts` are few files of many short lines, and most are not articles."""
    if not _has_many_lines(texts):
        return False
    samples = [filter_nonblank(text.split("\n", 200)[:200]) for text in sample_evenly(texts, 50)]
    return 2 * sum(map(_is_article, filter(None, samples))) < len(samples)


def _is_article(lines: list[str]) -> bool:
    """Return whether `lines` are long, indented, or complete sentences below a title."""
    title, *body = lines
    min_count = max(1, _MIN_PARAGRAPH_FRACTION * len(body))
    endings = ("。", ".", "”")
    return (
        median(map(len, lines)) > _MAX_LIST_LINE_CHARACTERS
        or sum(line.startswith(("\u3000", "  ")) for line in body) >= min_count
        or (
            not title.rstrip().endswith((*endings, "！", "!"))
            and sum(line.rstrip().endswith(endings) for line in body) >= min_count
        )
    )


def _split_into_lines(texts: dict[str, str], limits: Limits) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {"file": [], "text": []}
    for name, text in texts.items():
        lines = filter_nonblank(text.split("\n"))
        columns["file"] += [name] * len(lines)
        columns["text"] += lines
        limits.check_limit("rows", len(columns["text"]))
    return columns
