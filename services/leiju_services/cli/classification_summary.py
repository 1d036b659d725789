"""The lines that the terminal shows about a classification."""

from leiju.corpus.cells import format_value_list
from leiju.domain.run import Run
from leiju.messages import Message, format_message

_MAX_PAIRS, _MAX_ROWS = 5, 10


def describe_classification(run: Run) -> list[str]:
    """Return the empty categories, the candidates and the evaluation, if `run` has any."""
    if (classification := run.classification) is None:
        return []
    lines, roots = [], [cluster for cluster in run.clusters if cluster.parent is None]
    if empty_names := [cluster.name for cluster in roots if not cluster.size]:
        lines.append(Message("classify-cli-empty", names=format_value_list(empty_names)))
    if ids := [cluster.id for cluster in roots if cluster.origin == "candidate"]:
        lines.append(Message("classify-cli-candidates", ids=ids))
    if classification.accuracy is not None:
        accuracy = f"{classification.accuracy:.1%}"
        lines.append(Message("classify-cli-accuracy", accuracy=accuracy))
    lines += [
        Message(
            "classify-cli-confused",
            expected=run[expected].name,
            predicted=run[predicted].name,
            count=count,
        )
        for expected, predicted, count in classification.confused_pairs[:_MAX_PAIRS]
    ]
    if rows := classification.rows_to_label[:_MAX_ROWS]:
        lines.append(Message("classify-cli-rows-to-label", rows=list(map(str, rows))))
    return list(map(format_message, lines))
