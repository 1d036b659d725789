// The breakdown section: a heat map of clusters by group, or bar charts and their values over time.

const MAX_AXIS_CHARACTERS = 32;
const VISIBLE_CHARTS = 24;

function createBreakdownSection() {
  const { by } = DATA;
  if (!by || !filledRoots.length) return null;
  const body = createElement("div");
  const measureSelect = createElement(
    "select",
    { id: "by-measure", "aria-label": formatMessage("by.measure") },
    ["count", "share"].map((key) => createOption(key, formatMessage(`by.${key}`))),
  );
  measureSelect.value = getPreviousValue("by-measure") ?? (isTimeBreakdown ? "count" : "share");
  const parentSelect = createElement(
    "select",
    { id: "by-parent", "aria-label": formatMessage("cluster") },
    createOption(-1, formatMessage("clusters.all")),
    clusters.filter((cluster) => cluster.children.length).map(createClusterOption),
  );
  parentSelect.value = getPreviousValue("by-parent") ?? -1;
  const table = { ...by, labels: [...by.labels, formatMessage("by.other"), formatMessage("by.blank")] };
  const renderBody = () => {
    const [siblings, asShare] = [clusters[parentSelect.value]?.children ?? filledRoots, measureSelect.value === "share"];
    const crossTable = createCrossTable(table, siblings, asShare);
    replaceChildren(
      body,
      isTimeBreakdown ? [createTrendCharts(siblings, asShare), createCollapsedTable("by.table", crossTable)] : crossTable,
    );
  };
  renderBody();
  // After an append, the changes of the last batch are already listed.
  const isListed = ({ cluster, trend }) => cluster.trend === trend;
  const changeList = !listPeriodChanges().every(isListed) && createChangeList(listPeriodChanges(), showCardById);
  return createSection(
    "by",
    formatMessage(`by.${by.unit}`, { column: by.column }),
    changeList && createElement("div.panel.lead", {}, changeList, createHint(formatMessage("changes.hint"))),
    createElement("div.controls", { onchange: renderBody }, measureSelect, parentSelect.length > 1 && parentSelect),
    body,
  );
}

/** Put `table` behind a toggle on the screen. It is always printed. */
function createCollapsedTable(messageKey, table) {
  const container = createElement("div.collapsed", {}, createElement("h4.print-only", {}, formatMessage(messageKey)), table);
  const toggle = createButton(
    "plain disclosure screen-only",
    () => toggle.setAttribute("aria-expanded", !container.classList.toggle("collapsed")),
    formatMessage(messageKey),
  );
  return [setProperties(toggle, { "aria-expanded": false }), container];
}

function createTrendCharts(siblings, asShare) {
  const { by } = DATA;
  const periods = [...by.labels.keys()];
  // In a thin period one row is a large share, so it sets neither the peak nor the scale.
  const isThin = (period) => asShare && by.thin[period];
  const reliablePeriods = periods.filter((period) => !isThin(period) && (by.totals[period] || !asShare));
  const getValue = (cluster, period) => by.counts[cluster.index][period] / (asShare ? by.totals[period] || 1 : 1);
  const findPeak = (cluster) =>
    reliablePeriods.reduce((peak, period) => (getValue(cluster, period) > getValue(cluster, peak) ? period : peak));
  if (!reliablePeriods.length) return null;
  const trendsByCluster = new Map(by.changes.map(({ cluster, trend }) => [clusters[cluster], trend]));
  const changedFirst = [...siblings].sort((a, b) => trendsByCluster.has(b) - trendsByCluster.has(a));
  const charted = hasGroups ? changedFirst.slice(0, VISIBLE_CHARTS) : changedFirst;
  const maxValue = charted.reduce((max, cluster) => Math.max(max, getValue(cluster, findPeak(cluster))), 1e-9);
  const formatValue = (value, digits) => (asShare ? formatPercent(value, 1, digits) : formatNumber(value));
  const hasRoomForLabels = periods.length * (formatValue(maxValue, 0).length + 0.5) <= MAX_AXIS_CHARACTERS;
  const createChart = (cluster) => {
    const [peak, last] = [findPeak(cluster), periods.findLast((period) => !by.thin[period])];
    const describePeriod = (key, period) =>
      formatMessage(key, { value: formatValue(getValue(cluster, period)), period: by.labels[period] });
    const createBar = (period) => {
      const value = getValue(cluster, period);
      const label = isThin(period) ? by.totals[period] && "*" : hasRoomForLabels && value && formatValue(value, 0);
      return createElement(
        isThin(period) ? "i.thin" : "i",
        { "--fraction": Math.min(1, value / maxValue), title: `${by.labels[period]}: ${formatValue(value)}` },
        label && createElement("span", {}, label),
      );
    };
    return createElement(
      "figure.panel",
      { "--colour": cluster.colour },
      createElement(
        "figcaption",
        {},
        createElement("div.title", {}, createClusterLink(cluster), renderTrendBadge(trendsByCluster.get(cluster))),
        createElement(
          "p.hint",
          {},
          createElement("span", {}, describePeriod("by.peak", peak)),
          last >= 0 && last !== peak && [" ", createElement("span", {}, describePeriod("by.latest", last))],
        ),
      ),
      createElement("div.columns", {}, periods.map(createBar)),
      createElement(
        "div.axis",
        {},
        createElement("span", {}, by.labels[0]),
        periods.length > 1 && createElement("span", {}, by.labels.at(-1)),
      ),
    );
  };
  const undatedCount = by.totals.at(-1) + by.totals.at(-2);
  const hints = [
    formatMessage("by.hint.time"),
    periods.some((period) => isThin(period) && by.totals[period]) && formatMessage("by.hint.thin"),
    undatedCount && formatMessage("by.undated", { count: undatedCount }),
  ];
  return [
    createElement("div.trends", {}, limitPrinted(charted.map(createChart), MAX_PRINTED.charts)),
    siblings.length > charted.length &&
      createElement("p.hint.screen-only", {}, formatMessage("by.largest", { count: charted.length })),
    createPrintLimitHint(MAX_PRINTED.charts, siblings.length),
    createHint(hints.filter(Boolean).join(" ")),
  ];
}
