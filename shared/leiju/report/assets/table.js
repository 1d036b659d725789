// A heat map of clusters by group, period or batch. On paper its columns continue in further tables.

const MAX_PRINTED_COLUMNS = 12;

/**
 * Create the table of `siblings` for the screen, and its parts for printing.
 *
 * `table` has the `labels`, `totals` and `thin` flags of the columns, and `counts` by cluster index.
 */
function createCrossTable(table, siblings, asShare) {
  const columns = [...table.labels.keys()].filter((column) => table.totals[column]);
  const getValue = (cluster, column) => table.counts[cluster.index][column] / (asShare ? table.totals[column] : 1);
  const isThin = (column) => asShare && table.thin[column];
  const scaleColumns = columns.filter((column) => !isThin(column));
  const maxValue = siblings.reduce(
    (max, cluster) => Math.max(max, ...scaleColumns.map((column) => getValue(cluster, column))),
    1e-9,
  );
  const createCell = (cluster, column) => {
    const [rowCount, total] = [table.counts[cluster.index][column], table.totals[column]];
    return createElement(
      isThin(column) ? "td.thin" : "td",
      {
        "--fraction": isThin(column) ? 0 : getValue(cluster, column) / maxValue,
        title: `${formatNumber(rowCount)} / ${formatNumber(total)}`,
      },
      rowCount ? (asShare ? formatPercent(rowCount, total) : formatNumber(rowCount)) : "–",
    );
  };
  const createColumnHeader = (column) =>
    createElement(
      "th",
      { scope: "col", title: table.labels[column] },
      truncateText(table.labels[column], 24) + (isThin(column) ? "*" : ""),
      createElement("small", {}, formatMessage("rows.count", { count: table.totals[column] })),
    );
  const createTable = (tableColumns, tableClusters) =>
    createElement(
      "table",
      {},
      createElement("thead", {}, createElement("tr", {}, createElement("th"), tableColumns.map(createColumnHeader))),
      createElement(
        "tbody",
        {},
        tableClusters.map((cluster) =>
          createElement(
            "tr",
            {},
            createElement("th", { scope: "row" }, createClusterLink(cluster)),
            tableColumns.map((column) => createCell(cluster, column)),
          ),
        ),
      ),
    );
  const partCount = Math.ceil(columns.length / MAX_PRINTED_COLUMNS);
  const partWidth = Math.ceil(columns.length / partCount);
  const printedClusters = siblings.slice(0, MAX_PRINTED.tableRows);
  const printContainer = createElement("div.print-only");
  renderBeforePrint(printContainer, () => [
    Array.from({ length: partCount }, (_, part) =>
      createTable(columns.slice(part * partWidth, (part + 1) * partWidth), printedClusters),
    ),
    createPrintLimitHint(MAX_PRINTED.tableRows, siblings.length),
  ]);
  return [
    createElement("div.panel.scroll.screen-only", {}, createTable(columns, siblings)),
    columns.length > MAX_PRINTED_COLUMNS &&
      createElement("p.hint.screen-only", {}, formatMessage("by.hint.wide", { count: columns.length })),
    printContainer,
    asShare && createHint(formatMessage("by.hint.share")),
    columns.some(isThin) && createHint(formatMessage("by.hint.thin")),
  ];
}
