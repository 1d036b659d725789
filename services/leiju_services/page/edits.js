// Rename, split, merge, refit and undo.

import { createActionButton } from "./actions.js";
import { requestIdempotently, requestJson } from "./api.js";
import { createElement } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { createField } from "./components.js";
import { showFormDialog } from "./dialogs.js";
import { describeValidRange } from "./fields.js";
import { isInSubtree } from "./tree.js";

export function renameCluster(run, { id, name }) {
  const input = createElement("input", { type: "text", value: name, required: true, maxLength: 200 });
  return showEditDialog(run, "rename", createField(formatMessage("name"), input), () => ({
    cluster: id,
    name: input.value,
  }));
}

export function splitCluster(run, { id, name }) {
  const input = createElement("input", { type: "number", value: 2, min: 2, max: 1000, required: true });
  const hint = run.listChildren(id).length > 0 && formatMessage("split.again");
  const controls = createField(formatMessage("split.count", { name }), input, hint);
  return showEditDialog(run, "split", controls, () => {
    if (!input.checkValidity()) throw new Error(describeValidRange(input));
    return { cluster: id, count: input.valueAsNumber };
  });
}

export function listMergeCandidates(run, { id }) {
  return run.summary.clusters.filter((other) => !isInSubtree(other.id, id) && !isInSubtree(id, other.id));
}

export function mergeClusters(run, cluster) {
  // Siblings are the most common merge targets, so they are listed first.
  const isSibling = (other) => other.parent === cluster.parent;
  const candidates = listMergeCandidates(run, cluster).sort((a, b) => isSibling(b) - isSibling(a));
  const checkboxes = candidates.map(({ id }) => createElement("input", { type: "checkbox", value: id }));
  const labels = candidates.map((other, index) =>
    createElement("label", {}, checkboxes[index], `${other.id} ${other.name}`),
  );
  const legend = createElement("legend", {}, formatMessage("merge.which", { name: cluster.name }));
  return showEditDialog(
    run,
    "merge",
    createElement("fieldset", {}, legend, createElement("div.choices", {}, labels)),
    () => {
      const selectedIds = checkboxes.filter((checkbox) => checkbox.checked).map((checkbox) => checkbox.value);
      if (!selectedIds.length) throw new Error(formatMessage("merge.none"));
      return { clusters: [cluster.id, ...selectedIds] };
    },
  );
}

export async function refitClusters(run) {
  const result = await sendEdit(run, { action: "refit", revision: run.summary.revision });
  showEditResult(run, result, formatMessage("refit.done"));
}

export function describeLastEdit(edits) {
  const [action, ...subject] = edits.at(-1)?.split(" ") ?? [];
  if (action === "move") return formatMessage("move.edit", { id: subject.at(-1) });
  return action && [formatMessage(action), ...subject].join(" ");
}

export function createUndoButton(run, properties) {
  // The second click of a double-click may arrive after the first undo has finished.
  return createActionButton(formatMessage("undo"), (event) => event.detail <= 1 && undoEdit(run), properties);
}

async function undoEdit(run) {
  const { revision, edits } = run.summary;
  const { summary, isStale } = await sendEdit(run, { action: "undo", revision });
  run.updateSummary(
    summary,
    isStale ? formatMessage("undo.stale") : formatMessage("undo.done", { edit: describeLastEdit(edits) }),
  );
}

/** Ask for an edit's arguments with `controls`, send it, and show the new revision with `describeResult()`. */
export async function showEditDialog(
  run,
  action,
  controls,
  readArguments,
  describeResult = () => formatMessage(`${action}.done`),
) {
  // Capture the revision that the dialog shows: `run.summary` may be refreshed while it is open.
  const { revision } = run.summary;
  const submitEdit = () => sendEdit(run, { action, revision, ...readArguments() });
  const result = await showFormDialog(formatMessage(action), controls, formatMessage(action), submitEdit);
  if (result) showEditResult(run, result, describeResult());
}

function showEditResult(run, { summary, isStale }, message) {
  if (isStale) return run.updateSummary(summary, formatMessage("edit.stale"), { isError: true });
  const button = createUndoButton(run, { className: "link" });
  run.updateSummary(summary, message, { button });
}

// Cluster ids change between revisions, so the server responds 409 unless `json.revision` is current.
async function sendEdit(run, json) {
  try {
    return { summary: await requestIdempotently(`${run.path}/edits`, { json }), isStale: false };
  } catch (error) {
    if (error.status !== 409) throw error;
    return { summary: await requestJson(`${run.path}/clusters`), isStale: true };
  }
}
