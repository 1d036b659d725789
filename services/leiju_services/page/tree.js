// The cluster tree with sizes. Only the path to the selected cluster is expanded.

import { createElement } from "./common/dom.js";
import { formatMessage, formatNumber, formatPercent } from "./common/messages.js";
import { renderTrendBadge } from "./common/trends.js";
import { createBar } from "./components.js";

export const ALL_ROWS_ID = "all";
export const UNASSIGNED_ID = "none";

// The same-issue method may return tens of thousands of clusters. The rest are reachable by row search.
const MAX_LISTED_ROOTS = 1000;

export function isInSubtree(id, ancestorId) {
  return `${id}.`.startsWith(`${ancestorId}.`);
}

export function createClusterTree(run) {
  const { records, unassigned, clusters } = run.summary;
  const isListed = ({ id, size }) => size > 0 || run.areEmptyClustersShown || isInSubtree(run.selectedId, id);
  const roots = run.listChildren(null).filter(isListed);
  const listedRoots = roots.filter(({ id }, rank) => rank < MAX_LISTED_ROOTS || isInSubtree(run.selectedId, id));
  const maxRankValue = Math.max(...listedRoots.map(getRankValue)) || 1;

  function createNodeButton({ id, name, size }, badges, bar) {
    const properties = {
      title: formatPercent(size, records),
      "aria-current": id === run.selectedId ? true : null,
      onclick: () => run.selectCluster(id),
    };
    const label = createElement("span", {}, createElement("span.name", {}, name), badges);
    const sizeLabel = createElement("span.size", {}, formatMessage("rows.count", { count: size }));
    return createElement("button", properties, label, sizeLabel, bar);
  }

  function createTreeNode(cluster) {
    const children = run.listChildren(cluster.id).filter(isListed);
    const isExpanded = run.isExpanded && isInSubtree(run.selectedId, cluster.id);
    const element = createNodeButton(
      cluster,
      createBadges(run, cluster),
      createBar(Math.max(0, getRankValue(cluster) / maxRankValue)),
    );
    element.prepend(createElement("span.id", {}, cluster.id));
    if (children.length) element.ariaExpanded = String(isExpanded);
    return createElement(
      "li",
      {},
      element,
      isExpanded && children.length > 0 && createElement("ul", {}, children.map(createTreeNode)),
    );
  }

  const createExtraNode = (id, name, size) => createElement("li.extra", {}, createNodeButton({ id, name, size }));
  return [
    createElement(
      "ul",
      { onkeydown: handleArrowKey },
      createExtraNode(ALL_ROWS_ID, formatMessage("rows.all"), records),
      listedRoots.map(createTreeNode),
      listedRoots.length < roots.length &&
        createElement("li.muted", {}, formatMessage("unlisted", { count: roots.length - listedRoots.length })),
      unassigned > 0 && createExtraNode(UNASSIGNED_ID, formatMessage("unassigned"), unassigned),
    ),
    createEmptyClusterToggle(run, clusters.filter(({ size }) => !size).length),
  ];
}

// The bars show the quantity that the clusters are ranked by.
function getRankValue({ weight, senders, size }) {
  return weight ?? senders ?? size;
}

function createBadges(run, { origin, trend, weight, senders }) {
  const counts = [
    weight != null && `${run.job.settings.weight_column} ${formatNumber(weight)}`,
    senders && formatMessage("senders.count", { count: senders }),
  ].filter(Boolean);
  return [
    renderTrendBadge(trend),
    origin === "candidate" && createElement("span.badge", {}, formatMessage("candidate")),
    counts.length > 0 && createElement("small", {}, counts.join(" · ")),
  ];
}

function createEmptyClusterToggle(run, count) {
  const checkbox = createElement("input", { type: "checkbox", checked: run.areEmptyClustersShown });
  checkbox.onchange = () => {
    const tree = checkbox.closest("nav");
    run.areEmptyClustersShown = checkbox.checked;
    run.renderTree();
    tree.querySelector("input").focus();
  };
  return count > 0 && createElement("label", {}, checkbox, formatMessage("clusters.showEmpty", { count }));
}

function handleArrowKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  buttons[buttons.indexOf(event.target) + step]?.focus();
  event.preventDefault();
}
