// The header, notes, cluster size tree and footer.

function createHeader() {
  const subclusterCount = clusters.filter((cluster) => cluster.parent && cluster.size).length;
  const figures = [
    [DATA.records, "rows"],
    [DATA.groups ?? filledRoots.length, "clusters"],
    subclusterCount && [subclusterCount, "subclusters"],
    [unassignedCount, "unassigned"],
  ];
  const createFigure = ([value, messageKey]) =>
    createElement("div", {}, createElement("b", {}, formatNumber(value)), formatMessage(messageKey));
  return createElement(
    "header",
    {},
    createElement("h1", {}, formatMessage("title")),
    createElement("div.figures", {}, figures.filter(Boolean).map(createFigure)),
  );
}

function createNoteList() {
  const lines = [
    DATA.shared && formatMessage(DATA.quotes ? "note.shared" : "note.noQuotes"),
    DATA.clauses && formatMessage("note.clauses", { total: DATA.records, clauses: DATA.clauses }),
    DATA.groups > roots.length && formatMessage("note.groups", { count: roots.length, total: DATA.groups }),
    isSampled && formatMessage("note.sampled", { count: rows.number.length, total: DATA.clauses ?? DATA.records }),
    ...DATA.notes.map((note) => note[language]),
  ].filter(Boolean);
  return createList("notes", lines);
}

function createOverview() {
  return createElement(
    "div",
    { id: "overview" },
    createSection(
      "sizes",
      formatMessage("sizes"),
      createElement(
        "div.panel.tree",
        {},
        limitPrinted(filledRoots.map(createTreeNode), MAX_PRINTED.treeLines),
        createUnassignedLine(),
        createEmptyCategoryList(),
      ),
      createPrintLimitHint(MAX_PRINTED.treeLines, filledRoots.length),
    ),
    filledRoots.length && !hasGroups && createSection("map", formatMessage("map"), createMapPanel()),
  );
}

function createTreeNode(cluster) {
  const childContainer = createElement("div.children");
  const toggle = createButton("toggle", () => {
    const isExpanding = !childContainer.firstChild;
    toggle.setAttribute("aria-expanded", isExpanding);
    replaceChildren(childContainer, isExpanding && cluster.children.map(createTreeNode));
  });
  setProperties(toggle, {
    "aria-expanded": false,
    "aria-label": formatMessage("subclusters.count", { count: cluster.children.length }),
  });
  const location = !cluster.name.includes(cluster.location ?? "") && createElement("small", {}, cluster.location);
  const label = [createClusterLink(cluster), createBadges(cluster), location];
  const line = createSizeLine(cluster.children.length && toggle, label, cluster);
  return createElement("div", { "--colour": cluster.colour }, line, childContainer);
}

function createUnassignedLine() {
  const link = createButton(
    "link",
    () => showRows(SCOPE_UNASSIGNED),
    createElement("i.dot"),
    formatMessage("unassigned"),
  );
  return unassignedCount && !hasGroups && createSizeLine(null, link, { size: unassignedCount, weight: null });
}

function createSizeLine(toggle, label, cluster) {
  const isRankedBySize = cluster.weight === null && !cluster.senders;
  const maxValue = Math.max(...filledRoots.map(getRankValue), isRankedBySize && !hasGroups ? unassignedCount : 0);
  const isComparable = isRankedBySize === (filledRoots[0]?.weight === null && !filledRoots[0].senders);
  return createElement(
    isRankedBySize ? "div.line" : "div.line.wide",
    {},
    toggle || createElement("span"),
    createElement("div.label", {}, label),
    createElement("span.bar", { "--fraction": isComparable ? getRankValue(cluster) / maxValue : 0 }),
    createElement("b", {}, isRankedBySize ? formatNumber(cluster.size) : formatRankValue(cluster)),
    createElement(
      "span.share",
      {},
      isRankedBySize ? formatPercent(cluster.size, DATA.records) : formatMessage("rows.count", { count: cluster.size }),
    ),
  );
}

function createEmptyCategoryList() {
  const names = clusters.filter((cluster) => !cluster.size && cluster.parent?.size !== 0).map(({ name }) => name);
  return (
    names.length &&
    createElement(
      "details.empty",
      {},
      createElement("summary", {}, " ", formatMessage("categories.empty", { count: names.length })),
      createChips(names),
    )
  );
}

function createFooter() {
  const lines = [
    DATA.quotes && formatMessage("about.source", { columns: DATA.textColumns.join(", ") }),
    formatMessage("about.method", { method: DATA.method, seed: String(DATA.seed), version: DATA.version }),
    DATA.edits && formatMessage("about.edits", { count: DATA.edits }),
    ...DATA.unassigned.map(
      (entry) =>
        entry.count && formatMessage("about.reason", { count: entry.count, reason: translateReason(entry.reason) }),
    ),
  ];
  return createElement("footer", {}, lines.filter(Boolean).join(" "));
}
