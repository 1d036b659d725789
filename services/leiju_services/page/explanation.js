// The dialog that explains a row's assignment.

import { requestJson } from "./api.js";
import { createDefinitionList, createExplanation } from "./common/components.js";
import { createElement } from "./common/dom.js";
import { formatMessage, formatPercent } from "./common/messages.js";
import { showDialog } from "./dialogs.js";

export async function showExplanation(run, { row, clause }) {
  const explanation = await requestJson(`${run.path}/rows/${row}`, { query: clause ? { clause } : {} });
  const details = createExplanation({
    cluster: explanation.cluster && `${explanation.cluster} ${explanation.cluster_name}`,
    reason: explanation.reason,
    score: explanation.labelled ? formatMessage("why.labelled") : formatScore(run, explanation.score),
    isMoved: explanation.moved,
    words: explanation.words,
    runnerUp: explanation.runner_up && `${explanation.runner_up} ${explanation.runner_up_name}`,
    runnerUpWords: explanation.runner_up_words,
    evidence: Object.entries(explanation.evidence),
  });
  const cells = Object.entries(explanation.cells).filter(([, value]) => value);
  const content = [
    explanation.text && createElement("p.text.full-text", { tabIndex: 0 }, explanation.text),
    details,
    cells.length > 0 &&
      createElement(
        "details",
        {},
        createElement("summary", {}, formatMessage("why.cells")),
        createDefinitionList(cells),
      ),
  ];
  showDialog(formatMessage("row", { row: String(row) }), createElement("div.stack", {}, content), "wide");
}

function formatScore(run, score) {
  if (score === null) return null;
  return run.summary.classification ? formatProbability(score) : score.toFixed(3);
}

export function formatProbability(score) {
  return `${formatMessage("probability")} ${formatPercent(score, 1, 0)}`;
}
