// The rows that match each tag's word list, regardless of their cluster.

const VISIBLE_TAG_ROWS = 5;

function createTagSection() {
  return (
    DATA.tags.length &&
    createSection("tags", formatMessage("tags"), createHint(formatMessage("tags.hint")), DATA.tags.map(createTagCard))
  );
}

function createTagCard(tag) {
  const terms = tag.words.map(normalizeText);
  const rowButtons = tag.rows.map((row) => createSearchResult(row, terms));
  const sizeText = `${formatMessage("mentions", { count: tag.size, total: DATA.records })} · ${formatPercent(tag.size, DATA.records)}`;
  const collapsedRows = rowButtons.slice(VISIBLE_TAG_ROWS);
  return createElement(
    "article.panel.card",
    {},
    createElement("h3.title", {}, createElement("b", {}, tag.name), createElement("small", {}, sizeText)),
    createChips(tag.words),
    createElement("div.lines", {}, rowButtons.slice(0, VISIBLE_TAG_ROWS)),
    collapsedRows.length &&
      createElement("details", {}, createElement("summary", {}, " ", formatMessage("more")), collapsedRows),
  );
}
