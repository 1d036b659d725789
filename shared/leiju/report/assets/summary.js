// The opening: a few sentences on the largest clusters and on what changed, and the classifier's accuracy.

const hasBatches = Boolean(DATA.batch_sizes);
const showCardById = (id) => showCard(clusters.find((cluster) => cluster.id === id));

/** Return the changes over the periods of the `by` column, as `createChangeList` takes them. */
function listPeriodChanges() {
  const changes = DATA.by.changes.map((change) => ({
    ...change,
    cluster: clusters[change.cluster],
    caption: formatMessage("changes.since", { period: DATA.by.labels[change.start] }),
  }));
  return selectChanges(changes, clusters);
}

function describeLargestClusters() {
  const largest = [...filledRoots].sort(compareClusters).slice(0, 3);
  const annotate = (cluster) =>
    formatMessage("lead.figure", {
      figure: hasGroups || cluster.weight !== null ? formatRankValue(cluster) : formatPercent(cluster.size, DATA.records, 0),
    });
  const names = joinClusterNames(largest, annotate);
  return largest.length && formatMessage(DATA.weightColumn ? "lead.weighted" : "lead", { names });
}

function describeComplaints() {
  const [first] = filledRoots
    .filter((cluster) => cluster.mentions?.complaint)
    .sort((a, b) => b.mentions.complaint - a.mentions.complaint);
  return (
    first &&
    formatMessage("lead.complaints", { names: joinClusterNames([first]), count: first.mentions.complaint, total: first.size })
  );
}

function describeCandidates() {
  const candidates = filledRoots.filter((cluster) => cluster.origin === "candidate");
  return candidates.length && formatMessage("lead.candidates", { names: joinClusterNames(candidates) });
}

function createSummary() {
  const isOverTime = isTimeBreakdown && DATA.by.totals.slice(0, -2).filter(Boolean).length > 1;
  const paragraphs = [
    [describeLargestClusters(), describeComplaints(), describeCandidates()],
    hasBatches
      ? [describeBatches(DATA), ...describeChanges(listBatchChanges(DATA))]
      : isOverTime && [
          formatMessage("changes.periods", { first: DATA.by.labels[0], last: DATA.by.labels.at(-1) }),
          ...describeChanges(listPeriodChanges()),
        ],
  ];
  const texts = paragraphs.map((sentences) => (sentences || []).filter(Boolean).join(formatMessage("space")));
  return createElement("div", { id: "summary" }, texts.filter(Boolean).map((text) => createElement("p", {}, text)));
}

function createChangeSection() {
  if (!hasBatches || !filledRoots.length) return null;
  const table = {
    labels: DATA.batch_sizes.map((_, index) => formatMessage("batch", { batch: index + 1 })),
    totals: DATA.batch_sizes,
    counts: clusters.map((cluster) => cluster.batch_sizes),
    thin: [],
  };
  const changedFirst = [...filledRoots].sort((a, b) => Boolean(b.trend) - Boolean(a.trend));
  return createSection(
    "changes",
    formatMessage("changes"),
    createElement("div.panel", {}, renderChanges(DATA, showCardById), createHint(formatMessage("changes.hint"))),
    createCollapsedTable("changes.table", createCrossTable(table, changedFirst, true)),
  );
}

function createClassificationSection() {
  const { classification } = DATA;
  if (!classification) return null;
  const { labelled_rows: count, accuracy, confused_pairs: pairs, rows_to_label: rowNumbers } = classification;
  const createLink = (id) => createClusterLink(clusters.find((cluster) => cluster.id === id));
  const createPair = (pair) => [
    createLink(pair.expected),
    " → ",
    createLink(pair.predicted),
    " ",
    createElement("small", {}, formatMessage("rows.count", { count: pair.count })),
  ];
  const createRowLink = (number) => createButton("plain", () => showRows(SCOPE_ALL, `#${number}`), `#${number}`);
  const summaryKey = accuracy !== null ? "classification.accuracy" : count ? "classification.few" : "classification.none";
  return createSection(
    "classification",
    formatMessage("classification"),
    createElement(
      "div.panel",
      {},
      createElement("p", {}, formatMessage(summaryKey, { count, share: formatPercent(accuracy, 1, 0) })),
      createDefinitionList([
        [formatMessage("classification.confused"), createList("pairs", pairs.map(createPair))],
        [formatMessage("classification.next"), DATA.quotes && createList("chips", rowNumbers.map(createRowLink))],
      ]),
    ),
  );
}
