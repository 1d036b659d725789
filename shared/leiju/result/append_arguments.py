"""Interpret the arguments of `Result.append_records`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from leiju.corpus.concatenation import concatenate_corpora
from leiju.corpus.frames import create_corpus, is_data_frame
from leiju.corpus.groups import add_group_column
from leiju.corpus.table import Corpus
from leiju.corpus.texts import find_column
from leiju.domain.run import Run
from leiju.domain.settings import SettingKind, list_setting_names
from leiju.errors import InputError
from leiju.filesystem.inputs import fingerprint_inputs
from leiju.knowledge.arguments import parse_knowledge_arguments
from leiju.messages import Message
from leiju.result.append import append_batch


def append_texts[R: Run](
    run: R,
    texts: Iterable[Any],
    text_columns: Sequence[str],
    period: str | None,
    arguments: Mapping[str, Any],
) -> R:
    """Append `texts`. `arguments` hold knowledge, and values for the settings that name columns."""
    batch, knowledge = create_corpus(texts, text_columns, reference=run.corpus), dict(arguments)
    for name in list_setting_names(SettingKind.COLUMN):
        if (values := knowledge.pop(name, None)) is None:
            continue
        if (column := getattr(run.settings, name)) is None:
            raise InputError(Message("append-unused-setting", name=name))
        if isinstance(values, str) and is_data_frame(texts):
            values = batch.table.columns[find_column(batch.table, values)]
        batch = _set_column(batch, column, values, name)
    # Precomputed vectors have a row for each old text, and then for each new one.
    corpus = replace(concatenate_corpora(run.corpus, batch), index=None)
    appended = append_batch(run, batch, parse_knowledge_arguments(corpus, knowledge), period=period)
    return replace(appended, inputs=run.inputs | fingerprint_inputs(knowledge.values()))


def _set_column(batch: Corpus, column: str, values: Iterable[object], argument: str) -> Corpus:
    extended, added_name = add_group_column(batch, values, argument)
    columns = batch.table.columns | {column: extended.table.columns[added_name]}
    return replace(batch, table=replace(batch.table, columns=columns))
