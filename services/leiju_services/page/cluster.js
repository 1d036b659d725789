// The selected cluster's name, counts, keywords and quotes.

import { createActionButton } from "./actions.js";
import { createChips, createDefinitionList, createList } from "./common/components.js";
import { createElement } from "./common/dom.js";
import { formatDateRange, formatMessage, formatPercent, translateField } from "./common/messages.js";
import { renderTrendBadge } from "./common/trends.js";
import { createBar } from "./components.js";
import { listMergeCandidates, mergeClusters, renameCluster, splitCluster } from "./edits.js";
import { ALL_ROWS_ID } from "./tree.js";

const MAX_QUOTES = 3;
const MAX_BATCHES = 12;
const TONES = ["complaint", "praise", "unjudged"];

export function createClusterDetails(run) {
  const cluster = run.findCluster(run.selectedId);
  const heading = createElement("h2", { tabIndex: -1 }, cluster?.name ?? describeRowScope(run));
  if (!cluster) return createElement("div.title", {}, heading, createShowAllButton(run));
  const { mentions } = cluster;
  const subtitle = createElement("p.muted", {}, listClusterFacts(run, cluster).join(" · "));
  const details = Object.entries(cluster.details).filter(([, value]) => value);
  const createPolarityQuotes = (polarity) =>
    createQuoteList(formatMessage(polarity, { count: mentions[polarity] }), mentions[`${polarity}_quotes`]);
  return [
    createElement(
      "div.title",
      {},
      createElement("div", {}, heading, renderTrendBadge(cluster.trend), subtitle),
      createEditButtons(run, cluster),
    ),
    cluster.origin === "candidate" && createElement("p.note", {}, formatMessage("candidate.hint")),
    mentions && createToneSummary(mentions),
    createChips(cluster.keywords),
    cluster.batch_sizes && createBatchShares(cluster.batch_sizes, run.summary.batch_sizes),
    details.length > 0 && createDefinitionList(details.map(([key, value]) => [translateField(key), value])),
    mentions
      ? createElement("div.fields", {}, createPolarityQuotes("affirmed"), createPolarityQuotes("negated"))
      : createQuoteList(formatMessage("typical"), cluster.examples),
  ];
}

function describeRowScope({ selectedId, query: { tag, row } }) {
  if (tag) return formatMessage("tag.rows", { name: tag });
  if (row.length) return formatMessage("classify.toLabel");
  return formatMessage(selectedId === ALL_ROWS_ID ? "rows.all" : "unassigned");
}

function createShowAllButton(run) {
  const isFiltered = run.query.tag || run.query.row.length;
  return (
    isFiltered && createElement("button.link", { onclick: () => run.filterRows({}) }, formatMessage("rows.showAll"))
  );
}

function listClusterFacts(run, { id, size, mentions, senders, weight, location, first_date, last_date }) {
  const total = run.summary.records;
  return [
    id,
    location && formatMessage("labelled", { label: translateField("location"), value: location }),
    weight != null && formatMessage("labelled", { label: run.job.settings.weight_column, value: weight }),
    senders && formatMessage("senders.count", { count: senders }),
    formatMessage(mentions ? "mentions" : "rows.count", { count: size, total }),
    formatPercent(size, total),
    first_date && formatDateRange([first_date, last_date]),
  ].filter(Boolean);
}

// A row may both complain and praise, so the bars are not parts of one whole.
function createToneSummary(mentions) {
  const tones = TONES.filter((tone) => tone in mentions);
  const maxCount = Math.max(1, ...tones.map((tone) => mentions[tone]));
  const items = tones.map((tone) =>
    createElement(
      `li.${tone}`,
      {},
      formatMessage(`tone.${tone}`, { count: mentions[tone] }),
      createBar(mentions[tone] / maxCount),
    ),
  );
  return createElement("ul.tones", {}, items);
}

function createBatchShares(sizes, totals) {
  const maxShare = Math.max(...sizes.map((size, index) => size / totals[index])) || 1;
  const items = sizes.map((count, index) => [
    createElement("span", {}, formatMessage("batches.item", { number: index + 1 })),
    createBar(count / totals[index] / maxShare),
    createElement(
      "span.size",
      {},
      `${formatPercent(count, totals[index])} · ${formatMessage("rows.count", { count })}`,
    ),
  ]);
  const heading = createElement("h3", {}, formatMessage("batches"));
  return createElement("div", {}, heading, createList("batches", items.slice(-MAX_BATCHES)));
}

function createQuoteList(title, texts) {
  const list = createList("quotes", texts.slice(0, MAX_QUOTES));
  return list && createElement("div", {}, createElement("h3", {}, title), list);
}

function createEditButtons(run, cluster) {
  return createElement(
    "div.buttons",
    {},
    createActionButton(formatMessage("rename"), () => renameCluster(run, cluster)),
    createActionButton(formatMessage("split"), () => splitCluster(run, cluster), { disabled: cluster.size < 2 }),
    createActionButton(formatMessage("merge"), () => mergeClusters(run, cluster), {
      disabled: !listMergeCandidates(run, cluster).length,
    }),
  );
}
