// One record in the row list.

import { createActionButton } from "./actions.js";
import { createElement } from "./common/dom.js";
import { formatMessage, translateReason } from "./common/messages.js";
import { formatProbability, showExplanation } from "./explanation.js";
import { moveSelection } from "./move.js";
import { RowSelection, formatRecordCount } from "./row-selection.js";

export function createRowItem(run, row) {
  const rowLabel = formatMessage("row", { row: String(row.row) });
  const createRowAction = (messageKey, action) =>
    createActionButton(formatMessage(messageKey), action, {
      className: "link",
      ariaLabel: `${formatMessage(messageKey)}: ${rowLabel}`,
    });
  const checkbox = createElement("input", {
    type: "checkbox",
    ariaLabel: formatMessage("select.row", { row: rowLabel }),
  });
  return createElement(
    "li",
    {},
    createElement("label", {}, checkbox),
    createElement(
      "div",
      {},
      createElement("p", {}, row.excerpt ? highlightExcerpt(row.excerpt) : row.text),
      row.row_excerpt && createElement("blockquote", {}, highlightExcerpt(row.row_excerpt)),
      createElement("small", {}, [rowLabel, ...listAnnotations(run, row)].flatMap((part) => [" · ", part]).slice(1)),
    ),
    createElement(
      "div.buttons",
      {},
      createRowAction("why", () => showExplanation(run, row)),
      createRowAction("move", () => moveSelection(run, new RowSelection().setRows([row], true))),
    ),
  );
}

function listAnnotations(run, row) {
  const score = () =>
    run.summary.classification ? formatProbability(row.score) : `${formatMessage("score")} ${row.score.toFixed(2)}`;
  return [
    ...Object.entries(row.matching_cells).map(([column, cell]) => [
      `${column} `,
      createElement("mark.match", {}, cell),
    ]),
    row.cluster
      ? row.cluster !== run.selectedId && `${row.cluster} ${listNamesBelowSelection(run, row).join(" › ")}`
      : translateReason(row.reason),
    row.cluster && score(),
    row.copies > 1 && formatMessage("copies", { total: formatRecordCount(run, row.copies) }),
  ].filter(Boolean);
}

function listNamesBelowSelection(run, row) {
  return row.level_names.slice(run.findCluster(run.selectedId)?.id.split(".").length ?? 0);
}

// The offsets count code points, whereas JavaScript's string indices count UTF-16 code units.
function highlightExcerpt({ text, highlights }) {
  const characters = Array.from(text);
  const offsets = [0, ...highlights.flat()];
  return offsets.map((start, index) => {
    const segment = characters.slice(start, offsets[index + 1]).join("");
    return index % 2 ? createElement("mark.match", {}, segment) : segment;
  });
}
