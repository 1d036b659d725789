"""Labelled sets, which are JSON Lines files of {"text", "label"}, and Markdown output."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from leiju.algorithms.metrics import compute_agreement_metrics


@dataclass(frozen=True)
class LabelledSet:
    name: str
    texts: list[str]
    labels: list[str]

    @property
    def class_count(self) -> int:
        return len(set(self.labels))

    def select_rows(self, row_indices: Sequence[int]) -> LabelledSet:
        texts = [self.texts[index] for index in row_indices]
        return LabelledSet(self.name, texts, [self.labels[index] for index in row_indices])

    def compute_metrics(self, cluster_ids: Iterable[object]) -> dict[str, float]:
        """Compare `cluster_ids` with `labels`. Unassigned texts (None) form one more cluster."""
        return compute_agreement_metrics(self.labels, list(map(str, cluster_ids)))


def read_set(path: Path, text_key: str = "text", label_key: str = "label") -> LabelledSet:
    with path.open(encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    texts = [record[text_key] for record in records]
    return LabelledSet(path.stem, texts, [str(record[label_key]) for record in records])


def read_sets(directory: Path) -> list[LabelledSet]:
    return [read_set(path) for path in sorted(directory.glob("*.jsonl"))]


def get_top_level_ids(cluster_ids: Iterable[str | None]) -> list[str | None]:
    """Return each id's first-level ancestor: "C1" for "C1.2", and None for None."""
    return [cluster_id and cluster_id.split(".")[0] for cluster_id in cluster_ids]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, flushing each row as `rows` yields it."""
    print("|", " | ".join(header), "|")
    print("|" + "---|" * len(header))
    for row in rows:
        cells = [f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row]
        print("|", " | ".join(cells), "|", flush=True)
