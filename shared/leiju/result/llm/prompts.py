"""Build the prompts. They hold all that an LLM ever receives of a run."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from heapq import nlargest
from importlib.resources import files
from typing import Any

from leiju.domain.cluster import Cluster
from leiju.domain.run import Run
from leiju.naming.examples import MAX_EXAMPLES
from leiju.report.sharing import redact_result
from leiju.text.masking.masker import clean_text
from leiju.text.masking.persons import find_person_names
from leiju.text.masking.spans import replace_spans

MAX_REQUESTS = 500
_MAX_KEYWORDS = 10
_MAX_SIBLINGS, _MAX_SIBLING_KEYWORDS = 12, 5


@cache
def load_instructions() -> str:
    return files("leiju.result.llm").joinpath("instructions.txt").read_text("utf-8")


def build_prompts(run: Run) -> dict[str, str]:
    """Return a masked prompt for each of the `MAX_REQUESTS` largest clusters, by id."""
    clusters = redact_result(run).clusters
    children: defaultdict[str | None, list[Cluster]] = defaultdict(list)
    for cluster in clusters:
        children[cluster.parent].append(cluster)
    largest = nlargest(MAX_REQUESTS, clusters, key=lambda cluster: cluster.size)
    return {cluster.id: _build_prompt(cluster, children[cluster.parent]) for cluster in largest}


def _build_prompt(cluster: Cluster, family: Sequence[Cluster]) -> str:
    keywords = set(cluster.keywords)
    siblings = nlargest(
        _MAX_SIBLINGS,
        (other for other in family if other is not cluster),
        key=lambda other: len(keywords.intersection(other.keywords)),
    )
    examples = [_mask_persons(clean_text(text)) for text in cluster.examples[:MAX_EXAMPLES]]
    prompt = {
        **_describe_cluster(cluster, _MAX_KEYWORDS),
        "examples": examples,
        "siblings": [_describe_cluster(other, _MAX_SIBLING_KEYWORDS) for other in siblings],
    }
    return json.dumps(prompt, ensure_ascii=False)


def _describe_cluster(cluster: Cluster, keyword_count: int) -> dict[str, Any]:
    keywords = [word for word in cluster.keywords[:keyword_count] if _mask_persons(word) == word]
    return {"keywords": keywords, "id": cluster.id}


def _mask_persons(text: str) -> str:
    return replace_spans(text, find_person_names(text))
