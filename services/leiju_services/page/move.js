// The dialog that moves the selected records to a cluster.

import { createElement, createOption, replaceChildren } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { createField } from "./components.js";
import { showEditDialog } from "./edits.js";
import { formatRecordCount } from "./row-selection.js";

const MAX_TARGETS_WITHOUT_FILTER = 12;
const MAX_LISTED_TARGETS = 500;
const VISIBLE_TARGET_COUNT = 10;

export function moveSelection(run, selection) {
  const { count, countWithCopies, rows } = selection;
  const singleRow = count === 1 && rows[0];
  const [targetSelect, filterInput] = createTargetPicker(run, singleRow?.cluster ?? run.selectedId);
  const [selected, total] = [count, countWithCopies].map((number) => formatRecordCount(run, number));
  const controls = [
    createElement("p.text.full-text", {}, singleRow ? singleRow.text : formatMessage("selected", { selected })),
    countWithCopies > count && createElement("p.note", {}, formatMessage("move.copies", { total })),
    filterInput,
    createField(formatMessage("move.to"), targetSelect),
  ];
  const readArguments = () => {
    if (!targetSelect.value) throw new Error(formatMessage("move.noTarget"));
    run.lastMoveTargetId = targetSelect.value;
    return { ...selection.toEditFields(), cluster: targetSelect.value };
  };
  const describeResult = () => formatMessage("move.done", { total, name: run.findCluster(run.lastMoveTargetId)?.name });
  return showEditDialog(run, "move", controls, readArguments, describeResult);
}

function createTargetPicker(run, sourceId) {
  // A row may stay in a category that has subcategories, but in no other cluster that has children.
  const acceptsRows = (children) => !children.length || children.some(({ origin }) => origin === "category");
  // In a classification, a move to the current category confirms the assignment as a label.
  const isTarget = ({ id }) => acceptsRows(run.listChildren(id)) && (id !== sourceId || run.summary.classification);
  const formatPath = ({ parent, name }) => (parent ? `${formatPath(run.findCluster(parent))} › ${name}` : name);
  const targets = run.summary.clusters
    .filter(isTarget)
    .map((target) => [target.id, `${target.id} ${formatPath(target)}`]);
  const select = createElement("select.targets", { size: Math.max(2, Math.min(targets.length, VISIBLE_TARGET_COUNT)) });
  const filterInput = createElement("input", { type: "search", oninput: renderOptions });
  filterInput.placeholder = filterInput.ariaLabel = formatMessage("move.filter");

  function renderOptions() {
    const filterText = filterInput.value.trim().toLowerCase();
    const matches = targets
      .filter(([, label]) => label.toLowerCase().includes(filterText))
      .filter(([id], index) => index < MAX_LISTED_TARGETS || id === run.lastMoveTargetId);
    replaceChildren(
      select,
      matches.map(([id, label]) => createOption(id, label)),
    );
    select.selectedIndex = Math.max(
      0,
      matches.findIndex(([id]) => id === run.lastMoveTargetId),
    );
  }

  filterInput.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    select.selectedIndex = Math.max(0, Math.min(select.selectedIndex + step, select.length - 1));
    event.preventDefault();
  };
  // Not every browser submits a form when Enter is pressed in a list box.
  select.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    select.form.requestSubmit();
  };
  renderOptions();
  return [select, targets.length > MAX_TARGETS_WITHOUT_FILTER && filterInput];
}
