"""The Python entry points for clustering and classifying."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from leiju.corpus.frames import create_corpus, is_data_frame
from leiju.corpus.groups import add_group_column
from leiju.corpus.texts import find_column
from leiju.domain.classification_settings import (
    TAXONOMY_KIND,
    convert_category_names,
    require_categories,
)
from leiju.domain.setting_files import find_setting_files, read_setting_files
from leiju.domain.settings import SettingKind, Settings, list_setting_names
from leiju.domain.validation import validate_model
from leiju.filesystem.inputs import fingerprint_inputs
from leiju.interfaces.registry import get_registry, open_knowledge
from leiju.knowledge.arguments import parse_knowledge_arguments
from leiju.pipeline.definition import create_pipeline
from leiju.pipeline.runner import ProgressCallback
from leiju.result.creation import fit_result
from leiju.result.model import Result

Words = Iterable[str] | str | Path
Lists = Mapping[str, Sequence[str]] | str | Path


def cluster(
    texts: Iterable[Any],
    clusters: int | Sequence[int] | None = None,
    *,
    text_columns: Sequence[str] = (),
    method: str = "fusion",
    options: Mapping[str, Any] | None = None,
    seed: int = 0,
    stop_words: Words = (),
    dictionary: Words = (),
    segmenter: str = "rjieba",
    min_score: float = 0,
    seeds: Lists | None = None,
    encoder_sample: int | None = None,
    by: Iterable[object] | None = None,
    period: str | None = None,
    unit: str = "row",
    tags: Lists | None = None,
    count_by: Iterable[object] | None = None,
    date: Iterable[object] | None = None,
    weight_column: Iterable[object] | None = None,
    rating_column: Iterable[object] | None = None,
    progress: ProgressCallback | None = None,
    **knowledge: Any,
) -> Result:
    """Group texts into named clusters.

    `texts` is a list of strings, or a pandas or Polars Series or DataFrame. For a DataFrame,
    `text_columns` selects the text, and `by`, `count_by` and `date` may be column names.
    `clusters` is a count, or a count for each level of a tree; by default it is estimated.
    `stop_words`, `dictionary`, `seeds` and `tags` may be paths of files. Any other keyword names a
    kind of knowledge and gives its path; `encoder` may also be an array, with a row for each text.
    `by` holds a group or a date for each text, for the report and workbook to count clusters by.
    `period` is the time unit of such dates: `day`, `week`, `month`, `quarter` or `year`.
    `count_by` holds each text's sender, and `date` its date. With `unit="clause"`, the result's
    `labels` are those of the clauses, and `themes` gives each text's.
    `weight_column` holds a number for each text, by whose total clusters rank, and `rating_column`
    its stars, from which clauses learn their sentiment. Both may be column names too.
    pandas Series are matched by index label, and `to_pandas` keeps the index of `texts`.
    Invalid input raises `InputError`.
    """
    arguments = locals()
    values = {name: arguments[name] for name in Settings.model_fields if name in arguments}
    return _fit_texts(texts, text_columns, values, knowledge, progress)


def classify(
    texts: Iterable[Any],
    taxonomy: Lists | Iterable[str] | None = None,
    *,
    label_column: Iterable[object] | None = None,
    text_columns: Sequence[str] = (),
    progress: ProgressCallback | None = None,
    **keywords: Any,
) -> Result:
    """Sort texts into the categories of a `taxonomy`, of a `label_column`, or of both.

    `taxonomy` is the path of an ontology or of a list of names; a list of names; or a mapping of
    names to words. `label_column` holds each text's category, or None where it is unknown; for a
    DataFrame it may be a column name. The other keywords are those of `cluster`, except `method`,
    `options`, `clusters` and `seeds`.
    """
    values = {name: keywords.pop(name) for name in Settings.model_fields if name in keywords}
    values["label_column"] = label_column
    if isinstance(taxonomy, str | Path):
        keywords[TAXONOMY_KIND] = taxonomy
    elif taxonomy is not None:
        values["categories"] = convert_category_names(taxonomy)
    require_categories(values | keywords)
    return _fit_texts(texts, text_columns, values, keywords, progress)


def _fit_texts(
    texts: Iterable[Any],
    text_columns: Sequence[str],
    values: dict[str, Any],
    knowledge: Mapping[str, Any],
    progress: ProgressCallback | None,
) -> Result:
    inputs = fingerprint_inputs([*find_setting_files(values).values(), *knowledge.values()])
    columns = {name: values.pop(name, None) for name in list_setting_names(SettingKind.COLUMN)}
    values = {name: value for name, value in values.items() if value is not None}
    settings = validate_model(Settings, read_setting_files(values))
    method_class = get_registry().methods.get(settings.method)
    prefer = method_class.text_columns if method_class else ()
    corpus = create_corpus(texts, text_columns, prefer=prefer)
    for name, cells in columns.items():
        if isinstance(cells, str) and is_data_frame(texts):
            settings = settings.model_copy(update={name: find_column(corpus.table, cells)})
        elif cells is not None:
            corpus, column_name = add_group_column(corpus, cells, name)
            settings = settings.model_copy(update={name: column_name})
    sources = open_knowledge(parse_knowledge_arguments(corpus, knowledge))
    return replace(fit_result(create_pipeline(settings, sources), corpus, progress), inputs=inputs)
