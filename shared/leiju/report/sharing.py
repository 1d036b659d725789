"""A copy of a result that holds only what may be shared, for the report and the workbook."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import chain, groupby
from typing import Any

from leiju.corpus.cells import format_excerpt
from leiju.corpus.table import Corpus, Table
from leiju.domain.batches import BATCH_COLUMN
from leiju.domain.cluster import Cluster
from leiju.domain.llm_details import SUMMARY_KEY, get_original_name
from leiju.domain.run import Run
from leiju.domain.tags import Tag
from leiju.errors import InputError
from leiju.messages import Message
from leiju.pipeline.units import get_text_unit
from leiju.report.anonymity import MIN_SENDERS, find_common_terms, identify_senders
from leiju.report.redacted import RedactedResult
from leiju.report.style import get_report_style
from leiju.text.excerpts import truncate_text
from leiju.text.masking.masker import Masker

_GENERATED_COLUMNS = ("polarity", "tone", "tags", BATCH_COLUMN)
_NAME_KEYWORD_COUNT = 3
# A generated name is phrases or a truncated text, and is numbered if a sibling has it too.
_NAME_SUFFIX = re.compile(r"…?(?: \(\d+\))?\Z")
_PHRASE_SEPARATOR = re.compile("(…?、|…?, |：)")


def redact_result(
    result: Run, columns: Sequence[str] = (), *, include_quotes: bool = True
) -> RedactedResult:
    """Keep `columns`, and the texts if `include_quotes`, and mask everything that is kept."""
    corpus, settings = result.corpus, result.settings
    shared_columns = _select_columns(
        corpus, [columns] if isinstance(columns, str) else columns, include_quotes
    )
    row_texts = get_text_unit(settings).get_row_texts(corpus)
    masker = Masker(row_texts)
    texts = _mask_records(result, row_texts, masker)
    names = _mask_column_names(shared_columns, masker)
    table = {
        names[name]: list(map(masker.mask_text, corpus.table.columns[name]))
        if name in corpus.text_columns
        else masker.mask_column(name, corpus.table.columns[name])
        for name in shared_columns
    }
    clusters, tags = result.clusters, result.tags
    if not include_quotes:
        senders = identify_senders(result, list(map(masker.mask_text, row_texts)))
        # An LLM may paraphrase what one sender wrote, so none of its words are kept.
        clusters = tuple(replace(c, name=get_original_name(c), details={}) for c in clusters)
        clusters = _drop_rare_terms(replace(result, clusters=clusters), texts, senders)
        sender_by_row = dict(zip(corpus.table.rows, senders, strict=True))
        tags = tuple(_drop_rare_matches(tag, sender_by_row) for tag in tags)
    if settings.weight_column not in shared_columns:
        clusters = tuple(replace(cluster, weight=None) for cluster in clusters)
    # A quote may be an excerpt, so it is taken again from its masked text.
    masked_quotes = (
        dict(zip(map(truncate_text, corpus.texts), map(truncate_text, texts), strict=True))
        if include_quotes
        else {}
    )
    changed_fields: dict[str, Any] = {
        "corpus": Corpus(
            Table(table, corpus.table.rows),
            tuple(names[name] for name in corpus.text_columns) if include_quotes else (),
            texts if include_quotes else [""] * len(result),
        ),
        "clusters": tuple(
            _replace_quotes(cluster, masked_quotes, settings.date in shared_columns)
            for cluster in _mask_terms(clusters, masker)
        ),
        "columns": {
            name: cells if name == BATCH_COLUMN else masker.mask_column(name, cells)
            for name, cells in result.columns.items()
            if name in _GENERATED_COLUMNS
        },
        "settings": settings.model_copy(
            update={name: names.get(getattr(settings, name)) for name in ("by", "weight_column")}
        ),
        # Notes name the file and its other columns.
        "notes": (),
        "files": {},
    }
    original_fields = {field.name: getattr(result, field.name) for field in fields(result)}
    return RedactedResult(
        **original_fields | changed_fields,
        includes_quotes=include_quotes,
        masked_tags=_mask_tags(tags, masker),
    )


def _select_columns(corpus: Corpus, columns: Sequence[str], quotes: bool) -> list[str]:
    table_columns = corpus.table.columns
    for name in columns:
        if name not in table_columns:
            raise InputError(
                Message("run-unknown-column", name=format_excerpt(name), columns=table_columns)
            )
        if name in corpus.text_columns and not quotes:
            raise InputError(Message("report-text-column-excluded", name=format_excerpt(name)))
    return [
        name
        for name in table_columns
        if name in columns or (quotes and name in corpus.text_columns)
    ]


def _mask_records(result: Run, row_texts: Sequence[str], masker: Masker) -> list[str]:
    """Return each record's masked text. A clause is masked in the context of its row."""
    texts = result.corpus.texts
    if row_texts is texts:
        return list(map(masker.mask_text, texts))
    masked: list[str] = []
    for _, records in groupby(result.corpus.table.rows):
        start = len(masked)
        masked += masker.mask_clauses(row_texts[start], texts[start : start + len(list(records))])
    return masked


def _mask_column_names(names: Sequence[str], masker: Masker) -> dict[str, str]:
    """Map `names` to masked names that are still distinct."""
    masked: dict[str, str] = {}
    for index, name in enumerate(names, 1):
        candidate = masker.mask_text(name)
        while candidate != name and (candidate in names or candidate in masked.values()):
            candidate += f" ({index})"
        masked[name] = candidate
    return masked


def _split_name(name: str) -> tuple[str, list[str]]:
    """Return a generated `name` without its suffix, and its phrases with their separators."""
    stem = _NAME_SUFFIX.sub("", name)
    return stem, _PHRASE_SEPARATOR.split(stem)


def _drop_rare_terms(
    result: Run, texts: Sequence[str], senders: Sequence[str]
) -> tuple[Cluster, ...]:
    """Keep only the keywords and phrases that many senders wrote and that name no person."""
    # A selective method names a group by a whole text, and so may a merge or a fallback.
    phrases = {
        cluster.id: []
        if get_report_style(result).names_are_quotes or "…" in cluster.name
        else _split_name(cluster.name)[1][::2]
        for cluster in result.clusters
    }
    terms = {
        cluster.id: {*phrases[cluster.id], *cluster.keywords, *filter(None, [cluster.location])}
        for cluster in result.clusters
    }
    common = find_common_terms(result, texts, senders, terms)
    clusters = []
    for cluster in result.clusters:
        keywords = tuple(word for word in cluster.keywords if word in common[cluster.id])
        common_phrases = [phrase for phrase in phrases[cluster.id] if phrase in common[cluster.id]]
        name = cluster.name
        if not (
            cluster.named_by_user or (common_phrases and common_phrases == phrases[cluster.id])
        ):
            name = "、".join(common_phrases or keywords[:_NAME_KEYWORD_COUNT]) or cluster.id
        location = cluster.location if cluster.location in common[cluster.id] else None
        clusters.append(replace(cluster, name=name, keywords=keywords, location=location))
    return tuple(clusters)


def _drop_rare_matches(tag: Tag, sender_by_row: dict[int, str]) -> Tag:
    """Keep a tag's rows, but name the word that a row has only if many senders wrote it."""
    senders: dict[str, set[str]] = {}
    for row, words in tag.found.items():
        for word in words:
            senders.setdefault(word, set()).add(sender_by_row[row])
    words_by_row = {
        row: tuple(word for word in words if len(senders[word]) >= MIN_SENDERS)
        for row, words in tag.found.items()
    }
    return replace(tag, found=words_by_row)


def _mask_terms(clusters: Sequence[Cluster], masker: Masker) -> list[Cluster]:
    """Mask names and summaries. Drop other details, and keywords in a contact detail."""
    split_names = [_split_name(cluster.name) for cluster in clusters]
    masked = masker.mask_fragments(
        chain(
            chain.from_iterable([stem, *parts[::2]] for stem, parts in split_names),
            chain.from_iterable(cluster.keywords for cluster in clusters),
        )
    )
    updated = []
    for cluster, (stem, parts) in zip(clusters, split_names, strict=True):
        parts[::2] = [masked[phrase] for phrase in parts[::2]]
        name = masked[stem] if masked[stem] != stem else "".join(parts)
        name = cluster.name if cluster.named_by_user else name + cluster.name[len(stem) :]
        keywords = tuple(word for word in cluster.keywords if masked[word] == word)
        summary = cluster.details.get(SUMMARY_KEY)
        details = {SUMMARY_KEY: masker.mask_text(summary)} if summary else {}
        cluster = replace(cluster, location=cluster.location and masker.mask_text(cluster.location))
        updated.append(
            replace(cluster, name=masker.mask_text(name), keywords=keywords, details=details)
        )
    return updated


def _replace_quotes(cluster: Cluster, masked_quotes: dict[str, str], is_dated: bool) -> Cluster:
    """Take quotes from `masked_quotes`, and drop the dates unless `is_dated`."""

    def map_quotes(texts: Sequence[str]) -> list[str]:
        return [masked_quotes[text] for text in texts if text in masked_quotes]

    mentions = cluster.mentions and {
        key: map_quotes(value) if key.endswith("_quotes") else value
        for key, value in cluster.mentions.items()
    }
    return replace(
        cluster,
        examples=tuple(map_quotes(cluster.examples)),
        mentions=mentions,
        first_date=cluster.first_date if is_dated else None,
        last_date=cluster.last_date if is_dated else None,
    )


def _mask_tags(tags: Sequence[Tag], masker: Masker) -> tuple[Tag, ...]:
    masked = masker.mask_fragments(word for tag in tags for word in (tag.name, *tag.words))

    def mask_words(words: Sequence[str]) -> tuple[str, ...]:
        return tuple(masked.get(word) or masker.mask_text(word) for word in words)

    return tuple(
        Tag(
            masker.mask_text(tag.name),
            mask_words(tag.words),
            {row: mask_words(words) for row, words in tag.found.items()},
        )
        for tag in tags
    )
