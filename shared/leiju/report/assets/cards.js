// One card per cluster. The body of a subcluster's card is rendered when it is first opened.

const getCardId = (cluster) => `card-${cluster.id}`;

function createCardSection() {
  return (
    filledRoots.length &&
    createSection(
      "clusters",
      formatMessage("details"),
      DATA.quotes && createHint(formatMessage("details.hint")),
      limitPrinted(filledRoots.map(createCard), MAX_PRINTED.cards),
      createPrintLimitHint(MAX_PRINTED.cards, filledRoots.length),
    )
  );
}

function createCard(cluster) {
  return createElement(
    "article.panel.card",
    { id: getCardId(cluster), "--colour": cluster.colour },
    createCardTitle("h3", cluster),
    createCardBody(cluster),
  );
}

function createCardTitle(tag, cluster) {
  const sizeText = [
    cluster.weight !== null && formatRankValue(cluster),
    cluster.senders && formatMessage("senders.count", { count: cluster.senders }),
    formatMessage(DATA.clauses ? "mentions" : "rows.count", { count: cluster.size, total: DATA.records }),
    !hasGroups && formatPercent(cluster.size, DATA.records),
  ]
    .filter(Boolean)
    .join(" · ");
  return createElement(
    `${tag}.title`,
    {},
    createElement("span.id", {}, cluster.id),
    createElement("b", {}, cluster.name),
    createBadges(cluster),
    createElement("small", {}, sizeText),
  );
}

function createCardBody(cluster) {
  const createQuoteList = (messageKey, rowIndices, getAnnotations) =>
    rowIndices.length &&
    createElement(
      "div",
      {},
      createElement("h4", {}, formatMessage(messageKey, { count: cluster.mentions?.[messageKey] })),
      rowIndices.map((row) => createRowButton(row, getAnnotations(row))),
    );
  const getBorderlineAnnotations = (row) => {
    // The runner-up is a first-level cluster, so it is not shown for a subcluster.
    const runnerUp = !cluster.parent && clusters[rows.runnerUp[row]];
    return [formatScore(row), runnerUp && formatMessage("runnerUp.name", { name: runnerUp.name })];
  };
  const nearest = clusters[cluster.nearest]?.size && clusters[cluster.nearest];
  const { mentions, dates } = cluster;
  // A run from an earlier release has no count of the unjudged rows.
  const toneKey = mentions?.unjudged === null ? "tone.judged" : "tone.counts";
  const getSentimentAnnotations = (row) => [
    translateFieldValue("tone", rows.evidence.find(([name]) => name === "tone")[1][row]),
  ];
  return [
    createChips(cluster.keywords),
    createDefinitionList([
      [translateField("location"), cluster.location],
      [formatMessage("batches"), cluster.batch_sizes?.map(formatNumber).join(" → ")],
      [formatMessage("dates"), dates && formatDateRange(dates)],
      [formatMessage("tone"), mentions && formatMessage(toneKey, mentions)],
      [formatMessage("polarity"), mentions && !DATA.quotes && formatMessage("polarity.counts", mentions)],
      ...cluster.details.map(([label, value]) => [translateField(label), value]),
    ]),
    mentions
      ? createElement(
          "div.quotes.even",
          {},
          createQuoteList("affirmed", cluster.affirmed, getSentimentAnnotations),
          createQuoteList("negated", cluster.negated, getSentimentAnnotations),
        )
      : createElement(
          "div.quotes",
          {},
          createQuoteList("typical", cluster.typical, () => []),
          createQuoteList("borderline", cluster.borderline, getBorderlineAnnotations),
        ),
    createElement(
      "p.more",
      {},
      DATA.quotes && createButton("plain", () => showRows(cluster.index), formatMessage("rows.show")),
      nearest && createElement("span", {}, formatMessage("nearest"), " ", createClusterLink(nearest)),
    ),
    cluster.children.length && [
      createElement("h4", {}, formatMessage("subclusters.count", { count: cluster.children.length })),
      createElement("div.subclusters", {}, cluster.children.map(createSubclusterCard)),
    ],
  ];
}

function createSubclusterCard(cluster) {
  const handleClick = (event) => renderSubclusterBody(event.currentTarget.parentElement, cluster);
  return createElement(
    "details",
    { id: getCardId(cluster) },
    setProperties(createCardTitle("summary", cluster), { onclick: handleClick }),
  );
}

function renderSubclusterBody(element, cluster) {
  if (element.childElementCount === 1) element.append(createElement("div", {}, createCardBody(cluster)));
}

function showCard(cluster) {
  document.getElementById("why").close();
  if (!cluster.size) return;
  for (const subcluster of cluster.path.slice(1)) {
    const element = document.getElementById(getCardId(subcluster));
    renderSubclusterBody(element, subcluster);
    element.open = true;
  }
  document.getElementById(getCardId(cluster)).scrollIntoView();
}
