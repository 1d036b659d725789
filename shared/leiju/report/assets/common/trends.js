// The opening sentences of a result, and what changed. `summary` has the keys of clusters.json.

import { createElement } from "./dom.js";
import { formatMessage, formatPercent } from "./messages.js";

const TREND_ORDER = ["new", "increasing", "decreasing"];
const MAX_NAMED_CLUSTERS = 3;
const MAX_NAME_CHARACTERS = 36;

/** Create the badge for a `trend`, or return null if there is none. */
export function renderTrendBadge(trend) {
  return trend ? createElement(`span.trend.trend-${trend}`, {}, formatMessage(`trend.${trend}`)) : null;
}

function shortenName(name) {
  const characters = Array.from(name);
  return characters.length > MAX_NAME_CHARACTERS ? `${characters.slice(0, MAX_NAME_CHARACTERS).join("")}…` : name;
}

const getPathName = (cluster, clusters) =>
  clusters
    .filter((ancestor) => `${cluster.id}.`.startsWith(`${ancestor.id}.`))
    .map((ancestor) => ancestor.name)
    .join(" › ");

/** Sort `changes` by kind and size, without a subcluster whose change is an ancestor's. */
export function selectChanges(changes, clusters) {
  const isInherited = ({ cluster, trend }) =>
    changes.some((other) => other.trend === trend && cluster.id.startsWith(`${other.cluster.id}.`));
  return changes
    .filter((change) => !isInherited(change))
    .map((change) => ({ ...change, name: getPathName(change.cluster, clusters) }))
    .sort(
      (a, b) =>
        TREND_ORDER.indexOf(a.trend) - TREND_ORDER.indexOf(b.trend) ||
        Math.abs(b.after - b.before) - Math.abs(a.after - a.before),
    );
}

/** Return the changes of the last batch: each a `cluster`, its `trend`, and its share `before` and `after`. */
export function listBatchChanges(summary) {
  const sumBaseline = (sizes) => summary.baseline_batches.reduce((sum, number) => sum + sizes[number - 1], 0);
  const changes = summary.clusters
    .filter((cluster) => cluster.trend)
    .map((cluster) => ({
      cluster,
      trend: cluster.trend,
      before: sumBaseline(cluster.batch_sizes) / sumBaseline(summary.batch_sizes),
      after: cluster.batch_sizes.at(-1) / summary.batch_sizes.at(-1),
      caption: formatMessage("changes.rows", { count: cluster.batch_sizes.at(-1) }),
    }));
  return selectChanges(changes, summary.clusters);
}

/** Create a list with a line for each of `changes`. `onSelect`, if given, takes the id of a clicked cluster. */
export function createChangeList(changes, onSelect) {
  const createLine = ({ cluster, name, trend, before, after, caption }) =>
    createElement(
      "li",
      {},
      renderTrendBadge(trend),
      createElement(
        onSelect ? "button.name" : "span.name",
        onSelect ? { type: "button", onclick: () => onSelect(cluster.id) } : {},
        name,
      ),
      createElement("span.shares", {}, `${formatPercent(before, 1)} → `, createElement("b", {}, formatPercent(after, 1))),
      createElement("small", {}, caption),
    );
  return changes.length ? createElement("ul.changes", {}, changes.map(createLine)) : null;
}

/** Return the sentence that says which batches are compared. */
export function describeBatches({ batch_sizes: sizes, baseline_batches: numbers }) {
  return formatMessage("changes.batches", {
    batch: sizes.length,
    count: sizes.at(-1),
    baseline: [...new Set([numbers[0], numbers.at(-1)])].join("–"),
    total: numbers.reduce((sum, number) => sum + sizes[number - 1], 0),
  });
}

/** Create what changed in the last batch, or return null if nothing was appended. */
export function renderChanges(summary, onSelect) {
  return summary.batch_sizes
    ? createElement(
        "div",
        {},
        createElement("p", {}, describeBatches(summary)),
        createChangeList(listBatchChanges(summary), onSelect) ?? createElement("p", {}, formatMessage("changes.none")),
      )
    : null;
}

/** Join the quoted names of the first few `clusters`. `annotate` returns what follows a name. */
export function joinClusterNames(clusters, annotate = () => "") {
  const names = clusters
    .slice(0, MAX_NAMED_CLUSTERS)
    .map((cluster) => formatMessage("quoted", { text: shortenName(cluster.name) }) + annotate(cluster))
    .join(formatMessage("comma"));
  const restCount = clusters.length - MAX_NAMED_CLUSTERS;
  return restCount > 0 ? formatMessage("names.more", { names, count: restCount }) : names;
}

/** Return a sentence for each kind of trend in `changes`, or the one that there is none. */
export function describeChanges(changes) {
  const sentences = TREND_ORDER.flatMap((trend) => {
    const changed = changes.filter((change) => change.trend === trend);
    return changed.length ? [formatMessage(`changes.${trend}`, { names: joinClusterNames(changed) })] : [];
  });
  return sentences.length ? sentences : [formatMessage("changes.none")];
}
