// The rows of the selected cluster. The server searches, sorts and paginates them.

import { createActionButton, debounce, showErrorNotice } from "./actions.js";
import { requestJson } from "./api.js";
import { createElement, createOption } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { createSelectableList } from "./selectable-list.js";
import { ALL_ROWS_ID } from "./tree.js";

const PAGE_SIZE = 20;
const ORDERS = ["lowest", "highest", "row"];

/** Return the list's `element`, and `reload`, which fetches the same page again after an edit. */
export function createRowList(run) {
  const { query } = run;
  const cluster = run.selectedId === ALL_ROWS_ID ? "" : run.selectedId;
  const rows = createSelectableList(run);
  const countLabel = createElement("strong.count", { role: "status" });
  const rangeLabel = createElement("span.muted");
  const widenButton = createElement(
    "button.link",
    { hidden: true, onclick: () => run.selectCluster(ALL_ROWS_ID) },
    formatMessage("search.everywhere"),
  );
  const createPageButton = (messageKey, pageDelta) =>
    createActionButton(formatMessage(messageKey), () => turnPage(pageDelta), { disabled: true });
  const [previousButton, nextButton] = [createPageButton("page.back", -1), createPageButton("page.next", 1)];
  let latestRequestId = 0;

  async function loadPage(queryChanges) {
    const requestId = ++latestRequestId;
    const { order, offset, ...filter } = { ...Object.assign(query, queryChanges), cluster };
    const listing = await requestJson(`${run.path}/rows`, { query: { ...filter, order, offset, limit: PAGE_SIZE } });
    const { total, revision } = listing;
    if (requestId !== latestRequestId || !element.isConnected) return;
    if (revision > run.summary.revision) {
      return run.updateSummary(await requestJson(`${run.path}/clusters`), formatMessage("edited"));
    }
    if (offset && offset >= total)
      return loadPage({ offset: Math.max(0, Math.ceil(total / PAGE_SIZE) - 1) * PAGE_SIZE });
    const last = offset + listing.rows.length;
    if ("search" in queryChanges) rows.clearSelection();
    rows.renderPage(listing, filter);
    countLabel.textContent = formatMatchCount(run, listing);
    widenButton.hidden = !(cluster && query.search.trim());
    rangeLabel.textContent = formatMessage("page", { first: offset + 1, last, total });
    pager.hidden = total <= PAGE_SIZE;
    previousButton.disabled = !offset;
    nextButton.disabled = last >= total;
  }

  async function turnPage(pageDelta) {
    await loadPage({ offset: query.offset + pageDelta * PAGE_SIZE });
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }

  function reload() {
    rows.resetAfterEdit();
    loadPage({}).catch(showErrorNotice);
  }

  const loadFirstPage = (queryChanges) => loadPage({ ...queryChanges, offset: 0 }).catch(showErrorNotice);
  const pager = createElement("div.buttons.end", { hidden: true }, rangeLabel, previousButton, nextButton);
  const listHeader = createElement(
    "div.list-header",
    {},
    createElement("label", {}, rows.pageCheckbox),
    countLabel,
    widenButton,
    createElement("small", {}, formatMessage("select.keys")),
  );
  const element = createElement(
    "div.stack.row-list",
    {},
    createQueryControls(query, loadFirstPage),
    createElement("div", {}, listHeader, rows.list),
    pager,
    rows.actionBar,
  );
  reload();
  return { element, reload };
}

function formatMatchCount(run, { total, total_rows: count }) {
  if (!total) return formatMessage("rows.none");
  const rows = formatMessage("rows.count", { count });
  const records = run.summary.clauses ? formatMessage("clauses.inRows", { count: total, rows }) : rows;
  return run.query.search.trim() ? formatMessage("search.found", { records }) : records;
}

function createQueryControls(query, onChange) {
  const searchInput = createElement("input", { type: "search", value: query.search, maxLength: 200 });
  searchInput.ariaLabel = formatMessage("search");
  searchInput.placeholder = formatMessage("search.placeholder");
  const orderOptions = ORDERS.map((order) => createOption(order, formatMessage(`order.${order}`)));
  const orderSelect = createElement(
    "select",
    { value: query.order, "aria-label": formatMessage("order") },
    orderOptions,
  );
  searchInput.oninput = debounce(() => searchInput.isConnected && onChange({ search: searchInput.value }));
  orderSelect.onchange = () => onChange({ order: orderSelect.value });
  return createElement("div.search", {}, searchInput, orderSelect);
}
