// Assign the rows of a new file to this job's clusters.

import { runAction } from "./actions.js";
import { downloadFile, requestJson } from "./api.js";
import { createList } from "./common/components.js";
import { createElement, replaceChildren } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { createBar } from "./components.js";
import { createErrorDisplay, showDialog } from "./dialogs.js";
import { buildFileFields, createFollowUpFilePicker } from "./file-picker.js";
import { waitForUploads } from "./uploads.js";

const MAX_NOVEL_TEXTS = 30;

export async function showAssignDialog(run) {
  const { limits } = await requestJson("settings");
  const selection = {};
  const [errorElement, showError] = createErrorDisplay();
  const createPrimaryButton = (label, action, hidden) => {
    const element = createElement("button.primary", { hidden }, label);
    element.onclick = () => runAction(element, action, showError);
    return element;
  };

  async function assignFile() {
    await waitForUploads();
    const request = { form: buildFileFields(selection) };
    const { rows, revision, notes } = await requestJson(`${run.path}/assign`, request);
    // The counts are labelled with the names in `run.summary`, so refresh it if it is stale.
    if (revision > run.summary.revision)
      run.updateSummary(await requestJson(`${run.path}/clusters`), formatMessage("edited"));
    const csvRequest = { ...request, query: { format: "csv" } };
    const downloadButton = createPrimaryButton(formatMessage("assign.download"), () =>
      downloadFile(`${run.path}/assign`, csvRequest),
    );
    const novelRows = rows.filter((row) => row.novel);
    const countDistinctRows = (records) => new Set(records.map(({ row }) => row)).size;
    const counts = createElement(
      "p",
      {},
      formatMessage("assign.done", { count: countDistinctRows(rows), novel: countDistinctRows(novelRows) }),
    );
    errorElement.textContent = "";
    replaceChildren(
      body,
      createElement("div.title", {}, counts, downloadButton),
      errorElement,
      createList("note", notes),
      createDistribution(run, rows),
      createNovelTextList(novelRows),
    );
    downloadButton.focus();
  }

  const startButton = createPrimaryButton(formatMessage("assign.start"), assignFile, true);
  const filePicker = createFollowUpFilePicker(selection, run, limits, () => (startButton.hidden = false));
  const lead = createElement("p.muted", {}, formatMessage("assign.lead"));
  const body = createElement(
    "div.stack",
    {},
    lead,
    filePicker.element,
    errorElement,
    createElement("div.buttons.end", {}, startButton),
  );
  showDialog(formatMessage("assign"), body, "wide");
}

function createDistribution(run, rows) {
  // A row split into clauses counts once per cluster, and is unassigned only if all of its clauses are.
  const assignedRows = new Set(rows.filter((record) => record.cluster).map(({ row }) => row));
  const rowsByRootId = new Map();
  for (const { row, cluster } of rows.filter((record) => record.cluster || !assignedRows.has(record.row))) {
    const rootId = cluster?.split(".")[0];
    rowsByRootId.set(rootId, (rowsByRootId.get(rootId) ?? new Set()).add(row));
  }
  const ranked = [...rowsByRootId].map(([id, { size }]) => [id, size]).sort((a, b) => b[1] - a[1]);
  const items = ranked.map(([id, size]) => {
    const name = id ? `${id} ${run.findCluster(id)?.name ?? ""}` : formatMessage("unassigned");
    const sizeLabel = createElement("span.size", {}, formatMessage("rows.count", { count: size }));
    return createElement("li", {}, createElement("span.name", {}, name), createBar(size / ranked[0][1]), sizeLabel);
  });
  return createElement("ul.shares", {}, items);
}

function createNovelTextList(novelRows) {
  const texts = [...new Set(novelRows.map(({ text }) => text))];
  const list = createList("quotes", texts.slice(0, MAX_NOVEL_TEXTS));
  const truncationNote = texts.length > MAX_NOVEL_TEXTS && createElement("p.muted", {}, formatMessage("novel.more"));
  return list && [createElement("h3", {}, formatMessage("novel")), list, truncationNote];
}
