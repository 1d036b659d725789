// What applies to a whole result: notes, tags, what changed since the last batch, and how well it classifies.

import { createActionButton } from "./actions.js";
import { createList } from "./common/components.js";
import { createElement } from "./common/dom.js";
import { formatMessage, formatPercent } from "./common/messages.js";
import { renderChanges } from "./common/trends.js";
import { refitClusters } from "./edits.js";

const MAX_CONFUSED_PAIRS = 5;

export function createOverview(run) {
  const { records: total, clauses, notes } = run.summary;
  const changes = renderChanges(run.summary, run.selectCluster);
  const cards = [changes && createCard("changes", changes), createClassificationCard(run), createTagCard(run)].filter(
    Boolean,
  );
  return [
    createList("note", [...(clauses ? [formatMessage("clauses", { clauses, total })] : []), ...notes]),
    cards.length > 0 && createElement("div.overview", {}, cards),
  ];
}

/** Return the offer to learn from the moves since the last refit, or null if there is none. */
export function createRefitOffer(run) {
  const actions = run.summary.edits.map((edit) => edit.split(" ")[0]);
  if (actions.lastIndexOf("move") <= actions.lastIndexOf("refit") || !run.canRefit) return null;
  const button = createActionButton(formatMessage("refit"), () => refitClusters(run));
  return createElement("div.refit", {}, createElement("small", {}, formatMessage("refit.hint")), button);
}

function createTagCard(run) {
  const { tags, records: total } = run.summary;
  const buttons = tags.map(({ name, size: count }) =>
    createElement(
      "button.pill",
      { onclick: () => run.filterRows({ tag: name }) },
      formatMessage("tagged", { name, count, total }),
    ),
  );
  return buttons.length > 0 && createCard("setting.tags", createElement("div.buttons", {}, buttons));
}

function createClassificationCard(run) {
  if (!run.summary.classification) return null;
  const { labelled_rows: count, accuracy, confused_pairs: pairs, rows_to_label: row } = run.summary.classification;
  const createClusterButton = (id) =>
    createElement("button.link", { onclick: () => run.selectCluster(id) }, run.findCluster(id)?.name ?? id);
  const pairItems = pairs
    .slice(0, MAX_CONFUSED_PAIRS)
    .map(({ expected, predicted, count }) => [
      createClusterButton(expected),
      " → ",
      createClusterButton(predicted),
      createElement("span.size", {}, formatMessage("rows.count", { count })),
    ]);
  const accuracyText =
    accuracy === null
      ? formatMessage(count ? "classify.fewLabels" : "classify.noLabels", { count })
      : formatMessage("classify.accuracy", { count, accuracy: formatPercent(accuracy, 1, 0) });
  const reviewLabel = formatMessage("classify.review", { count: row.length });
  return createCard(
    "classify.quality",
    createElement("p", {}, accuracyText),
    pairItems.length > 0 &&
      createElement(
        "div",
        {},
        createElement("h3", {}, formatMessage("classify.confused")),
        createList("pairs", pairItems),
      ),
    row.length > 0 &&
      createElement("p", {}, createElement("button.pill", { onclick: () => run.filterRows({ row }) }, reviewLabel)),
  );
}

function createCard(titleKey, ...children) {
  return createElement("section.card.stack", {}, createElement("h2", {}, formatMessage(titleKey)), children);
}
