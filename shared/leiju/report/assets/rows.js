// Rows: quotes, the search section and the explanation dialog.

const [SCOPE_ALL, SCOPE_UNASSIGNED] = ["all", "unassigned"];
const PAGE_SIZE = 20;
const MAX_DECIDING_WORDS = 5;
const MIN_RELATIVE_WEIGHT = 0.45;
const MAX_QUOTE_CHARACTERS = 120;
const SNIPPET_CONTEXT_CHARACTERS = 30;
const searchElements = {};

/** Convert `text` to simplified, half-width lower case, as the run did. Every character keeps its offset. */
const normalizeText = (text) =>
  text.replace(/[^]/gu, (character) => {
    const normalized =
      DATA.folds[character] ??
      (character < "\u3400" || character > "\uff00" ? character.normalize("NFKC").toLowerCase() : character);
    return normalized.length === character.length ? normalized : character;
  });

/** Return `text` as strings and <mark> elements. Each entry of `highlights` is [word, className]. */
function highlightWords(text, highlights) {
  const normalized = normalizeText(text);
  const classByOffset = new Array(text.length).fill("");
  for (const [word, className] of highlights.map(([word, className]) => [normalizeText(word), className])) {
    for (
      let offset = normalized.indexOf(word);
      word && offset >= 0;
      offset = normalized.indexOf(word, offset + word.length)
    ) {
      const splitsWord = [offset, offset + word.length].some((boundary) => isWithinLatinWord(normalized, boundary));
      if (className === "match" || !splitsWord) classByOffset.fill(className, offset, offset + word.length);
    }
  }
  const runStarts = [...classByOffset.keys()].filter((offset) => classByOffset[offset] !== classByOffset[offset - 1]);
  return runStarts.map((start, index) => {
    const segment = text.slice(start, runStarts[index + 1]);
    return classByOffset[start] ? createElement("mark", { className: classByOffset[start] }, segment) : segment;
  });
}

/** Truncate `text` to MAX_QUOTE_CHARACTERS, starting late enough to include the first of `terms`. */
function extractSnippet(text, terms) {
  const offset = terms.length ? normalizeText(text).indexOf(terms[0]) : 0;
  const start = offset > MAX_QUOTE_CHARACTERS - SNIPPET_CONTEXT_CHARACTERS ? offset - SNIPPET_CONTEXT_CHARACTERS : 0;
  return truncateText(start ? `…${text.slice(start).replace(/^[\udc00-\udfff]/, "")}` : text, MAX_QUOTE_CHARACTERS);
}

const formatScore = (row) => `${formatMessage("score")} ${rows.score[row].toFixed(2)}`;

function createRowButton(row, annotations, terms = []) {
  const text = highlightWords(
    extractSnippet(rows.text[row], terms),
    terms.map((term) => [term, "match"]),
  );
  const caption = annotations.filter(Boolean).join(" · ");
  return createButton("row", () => showExplanation(row), text, caption && createElement("small", {}, caption));
}

function createSearchResult(row, terms) {
  const cluster = getRowCluster(row);
  const assignment = cluster
    ? [`${cluster.id} ${cluster.name}`, formatScore(row)]
    : [translateReason(getRowReason(row))];
  return createRowButton(row, [`#${rows.number[row]}`, ...assignment], terms);
}

function createSearchSection() {
  searchElements.query = createElement("input", {
    id: "search-query",
    type: "search",
    value: getPreviousValue("search-query"),
    placeholder: formatMessage("search.prompt"),
    "aria-label": formatMessage("search"),
  });
  searchElements.scope = createElement(
    "select",
    { id: "search-scope", "aria-label": formatMessage("cluster"), value: getPreviousValue("search-scope") },
    createOption(SCOPE_ALL, formatMessage("rows.all")),
    clusters.filter((cluster) => cluster.size).map(createClusterOption),
    unassignedCount && createOption(SCOPE_UNASSIGNED, formatMessage("unassigned")),
  );
  searchElements.results = createElement("div.panel");
  renderSearchResults();
  return createSection(
    "search",
    formatMessage("search"),
    createElement("div.controls", { oninput: renderSearchResults }, searchElements.query, searchElements.scope),
    searchElements.results,
    isSampled &&
      createHint(formatMessage("search.sampled", { count: rows.number.length, total: DATA.clauses ?? DATA.records })),
    rows.cutAt && createHint(formatMessage("search.cut", { count: rows.cutAt })),
  );
}

function findRows(terms, rowNumber) {
  const scope = searchElements.scope.value;
  const scopeRows =
    clusters[scope]?.members ?? [...rows.place.keys()].filter((row) => scope === SCOPE_ALL || rows.place[row] < 0);
  if (rowNumber) return scopeRows.filter((row) => rows.number[row] === rowNumber);
  if (terms.length) rows.normalizedText ??= rows.text.map(normalizeText);
  return scopeRows.filter((row) => terms.every((term) => rows.normalizedText[row].includes(term)));
}

function renderSearchResults() {
  const query = normalizeText(searchElements.query.value).trim();
  const rowNumber = Number(/^#(\d+)$/.exec(query)?.[1]);
  const terms = rowNumber ? [] : query.split(/[\s,、;]+/).filter(Boolean);
  const matches = findRows(terms, rowNumber);
  const list = createElement("div");
  const showMore = () => {
    const nextRows = matches.slice(list.childElementCount, list.childElementCount + PAGE_SIZE);
    list.append(...nextRows.map((row) => createSearchResult(row, terms)));
    moreButton.hidden = list.childElementCount === matches.length;
  };
  const moreButton = createButton("plain", showMore, formatMessage("more"));
  showMore();
  const countText = formatMessage(DATA.clauses ? "clauses.count" : "rows.count", { count: matches.length });
  const sampleKey = rowNumber ? !matches.length && "search.absent" : "search.inSample";
  const sampleText = isSampled && sampleKey && formatMessage(sampleKey, { matches: countText, row: String(rowNumber) });
  replaceChildren(
    searchElements.results,
    createElement("p", { role: "status" }, sampleText || countText),
    list,
    moreButton,
  );
}

function showRows(scope, query = "") {
  if (!DATA.quotes) return;
  [searchElements.query.value, searchElements.scope.value] = [query, scope];
  renderSearchResults();
  document.getElementById("search").scrollIntoView();
}

function showExplanation(row) {
  const dialog = document.getElementById("why");
  const cluster = getRowCluster(row);
  const [words, runnerUpWords] = findDecidingWords(row);
  const highlights = [...runnerUpWords.map((word) => [word, "runner-up"]), ...words.map((word) => [word, "deciding"])];
  const evidence = rows.evidence.map(([name, cells]) => [name, cells[row]]);
  const rowNumber = String(rows.number[row]);
  replaceChildren(
    dialog,
    createElement(
      "div",
      { "--colour": cluster?.colour ?? "grey" },
      createElement(
        "div.top",
        {},
        createElement("h3", { id: "why-title" }, formatMessage(cluster ? "why" : "why.not", { row: rowNumber })),
        createButton("plain", () => dialog.close(), formatMessage("close")),
      ),
      createElement("blockquote", {}, highlightWords(rows.text[row], highlights)),
      createExplanation({ reason: getRowReason(row), evidence, ...(cluster && describeAssignment(row, cluster)) }),
      cluster && createHint(formatMessage("why.hint")),
    ),
  );
  dialog.showModal();
}

/** Return the words of `row` that point to its cluster, and those for its runner-up if they are embedded. */
function findDecidingWords(row) {
  if (row in rows.words) return rows.words[row];
  const text = normalizeText(rows.text[row]);
  const matches = [];
  const [words, weightLetters] = DATA.clusterWords[rows.place[row]] ?? ["", ""];
  for (const [index, word] of words.split("\n").entries()) {
    const start = word ? findWholeWord(text, word) : -1;
    if (start >= 0) matches.push({ start, end: start + word.length, weight: weightLetters.charCodeAt(index) - 64 });
  }
  // The text is not segmented, so a match within a longer one is taken to be a part of that word.
  const isPart = (match) => matches.some((other) => other !== match && other.start <= match.start && other.end >= match.end);
  const strongest = matches
    .filter((match) => !isPart(match))
    .filter((match, _, [first]) => match.weight >= MIN_RELATIVE_WEIGHT * first.weight)
    .slice(0, MAX_DECIDING_WORDS);
  return [strongest.map(({ start, end }) => rows.text[row].slice(start, end)), []];
}

/** Return whether `offset` lies between two Latin letters of the normalized `text`. */
const isWithinLatinWord = (text, offset) => offset > 0 && /^[a-z]{2}$/.test(text.slice(offset - 1, offset + 1));

function findWholeWord(text, word) {
  let offset = text.indexOf(word);
  while (offset >= 0 && (isWithinLatinWord(text, offset) || isWithinLatinWord(text, offset + word.length))) {
    offset = text.indexOf(word, offset + 1);
  }
  return offset;
}

/** Return the arguments of `createExplanation` for a `row` that is assigned to `cluster`. */
function describeAssignment(row, cluster) {
  const [words, runnerUpWords] = findDecidingWords(row);
  const runnerUp = clusters[rows.runnerUp[row]];
  const text = normalizeText(rows.text[row]);
  const keywords = [...new Set(cluster.path.flatMap((ancestor) => ancestor.keywords))];
  const containedKeywords = words.length ? [] : keywords.filter((word) => text.includes(normalizeText(word)));
  return {
    cluster: cluster.path.map((ancestor, depth) => [depth && " › ", createClusterLink(ancestor)]),
    score: createElement(
      "span.meter",
      {},
      createElement("span.bar", { "--fraction": rows.score[row] }),
      rows.score[row].toFixed(2),
    ),
    isMoved: rows.moved.includes(row),
    words,
    noWordsText: !hasGroups && !containedKeywords.length && formatMessage("why.noWords"),
    keywords: containedKeywords,
    runnerUp: runnerUp && createClusterLink(runnerUp),
    runnerUpWords,
  };
}
