// A page of records that can be selected, by pointer or keyboard, and then moved.

import { createActionButton } from "./actions.js";
import { createElement, replaceChildren } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { moveSelection } from "./move.js";
import { createRowItem } from "./row-item.js";
import { RowSelection, formatRecordCount } from "./row-selection.js";

export function createSelectableList(run) {
  const selection = new RowSelection();
  const list = createElement("ul.rows", { onclick: handleCheckboxClick, onkeydown: handleKey });
  const pageCheckbox = createElement("input", { type: "checkbox", ariaLabel: formatMessage("select.page") });
  const selectedLabel = createElement("strong", { role: "status" });
  const selectAllButton = createElement("button.link", { onclick: selectAllMatches });
  const moveButton = createActionButton(formatMessage("move.selected"), () => moveSelection(run, selection), {
    className: "primary",
  });
  const clearButton = createElement("button", { onclick: clearSelection }, formatMessage("select.none"));
  const actionBar = createElement(
    "div.selection",
    { hidden: true },
    createElement("div", {}, selectedLabel, selectAllButton),
    createElement("div.buttons", {}, clearButton, moveButton),
  );
  let page = { listing: { rows: [], total: 0 } };
  let anchorIndex = 0;

  const listCheckboxes = () => [...list.querySelectorAll("input")];
  const findItemIndex = (element) => [...list.children].indexOf(element.closest("li"));

  function renderSelection() {
    const { rows, total } = page.listing;
    listCheckboxes().forEach((checkbox, index) => (checkbox.checked = selection.hasRow(rows[index])));
    pageCheckbox.checked = rows.length > 0 && rows.every((row) => selection.hasRow(row));
    pageCheckbox.indeterminate = !pageCheckbox.checked && rows.some((row) => selection.hasRow(row));
    pageCheckbox.disabled = !rows.length;
    actionBar.hidden = !selection.count;
    selectedLabel.textContent = formatMessage("selected", { selected: formatRecordCount(run, selection.count) });
    selectAllButton.textContent = formatMessage("select.all", { total: formatRecordCount(run, total) });
    if (selection.count >= total && document.activeElement === selectAllButton) moveButton.focus();
    selectAllButton.hidden = selection.count >= total;
  }

  function selectRange(firstIndex, lastIndex, isSelected) {
    const { rows } = page.listing;
    // Changing one of all matches leaves the other rows of this page selected.
    if (selection.allMatches) {
      selection.clear();
      selection.setRows(rows, true);
    }
    selection.setRows(rows.slice(Math.min(firstIndex, lastIndex), Math.max(firstIndex, lastIndex) + 1), isSelected);
    renderSelection();
  }

  function selectAllMatches() {
    selection.allMatches = page;
    renderSelection();
  }

  function clearSelection() {
    selection.clear();
    renderSelection();
  }

  function handleCheckboxClick({ target, shiftKey }) {
    if (target.type !== "checkbox") return;
    const index = findItemIndex(target);
    selectRange(shiftKey ? anchorIndex : index, index, target.checked);
    anchorIndex = index;
  }

  function handleKey(event) {
    const index = findItemIndex(event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.code];
    const hasCommandKey = event.ctrlKey || event.metaKey;
    // `code` names the physical key, so the shortcuts also work while an input method is active.
    if (step) {
      if (event.shiftKey) selectRange(index, Math.max(0, index + step), true);
      listCheckboxes()[index + step]?.focus();
    } else if (event.code === "KeyA" && hasCommandKey) selectAllMatches();
    else if (event.code === "Escape") clearSelection();
    else if (event.code === "KeyM" && !hasCommandKey) {
      if (!selection.count) selectRange(index, index, true);
      moveButton.click();
    } else return;
    event.preventDefault();
  }

  /** Show the rows of `listing`, the response for `filter`. Keyboard focus stays at the same position. */
  function renderPage(listing, filter) {
    const focusedIndex = list.contains(document.activeElement) ? findItemIndex(document.activeElement) : -1;
    page = { listing, filter };
    replaceChildren(
      list,
      listing.rows.map((row) => createRowItem(run, row)),
    );
    renderSelection();
    listCheckboxes()[Math.min(focusedIndex, listing.rows.length - 1)]?.focus({ preventScroll: true });
  }

  /** Clear the selection after an edit, first moving the focus out of the action bar, which is then hidden. */
  function resetAfterEdit() {
    if (actionBar.contains(document.activeElement)) listCheckboxes()[anchorIndex]?.focus({ preventScroll: true });
    clearSelection();
  }

  pageCheckbox.onchange = () => selectRange(0, page.listing.rows.length - 1, pageCheckbox.checked);
  return { list, actionBar, pageCheckbox, renderPage, clearSelection, resetAfterEdit };
}
