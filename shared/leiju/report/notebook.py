"""Render a run for a notebook."""

from html import escape

from leiju.domain.run import Run
from leiju.text.excerpts import truncate_text

_MAX_ROWS = 40
_MAX_KEYWORDS = 6
_MAX_EXAMPLE_LENGTH = 60


def render_notebook_table(run: Run) -> str:
    """Return an HTML table of the clusters; of a large tree, only the first level."""
    clusters = run.clusters
    if len(clusters) > _MAX_ROWS:
        clusters = tuple(cluster for cluster in clusters if cluster.parent is None)[:_MAX_ROWS]
    rows = [_render_row("th", "id", "name", "rows", "keywords", "example")]
    for cluster in clusters:
        keywords = " ".join(cluster.keywords[:_MAX_KEYWORDS])
        example = truncate_text("".join(cluster.examples[:1]), _MAX_EXAMPLE_LENGTH)
        rows.append(_render_row("td", cluster.id, cluster.name, cluster.size, keywords, example))
    caption = (
        f"{run.settings.method}: {run.row_count:,} records, "
        f"{run.unassigned:,} unassigned; {len(clusters)} of {len(run.clusters)} clusters"
    )
    return f"<table><caption>{escape(caption)}</caption>{''.join(rows)}</table>"


def _render_row(tag: str, *cells: object) -> str:
    start_tag = f'<{tag} style="text-align:left">'
    return f"<tr>{''.join(f'{start_tag}{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"
