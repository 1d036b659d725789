// The field for one kind of knowledge: select an entry on the server, upload a file, or delete an upload.

import { createActionButton, createFileButton, showNotice } from "./actions.js";
import { requestJson, sendRequest } from "./api.js";
import { createElement, createOption, replaceChildren } from "./common/dom.js";
import { formatMessage, getMessage } from "./common/messages.js";
import { createField } from "./components.js";
import { showFormDialog } from "./dialogs.js";
import { addJobSetup, getJobName } from "./job-labels.js";
import { formatTimestamp } from "./locale.js";

// The name that turns off the knowledge that a method uses by default.
const DISABLING_NAME = "none";

// Callbacks by kind. The form may be re-rendered during an upload, and the latest field must get the result.
const uploadHandlers = new Map();

export function getKindLabel(kind) {
  return getMessage(`kind.${kind}`, kind);
}

// The field stores its selection in `selectedNames[kind]`.
export function createKnowledgeField(kind, method, server, selectedNames) {
  const entries = server.knowledgeEntries;
  const isDefault = method.default_knowledge.includes(kind);
  const isUploadable = server.uploadable_knowledge.includes(kind);
  const select = createElement("select", { name: kind });
  const deleteButton = createActionButton(formatMessage("upload.delete"), deleteUpload, { className: "link" });
  const findEntry = (name) => entries.find((entry) => entry.kind === kind && entry.name === name);

  function selectName(name) {
    const entry = findEntry(name);
    select.value = selectedNames[kind] = entry?.name ?? (isDefault && name === DISABLING_NAME ? name : "");
    deleteButton.hidden = !entry || entry.offered;
  }

  function renderOptions(selectedName) {
    const createOptionGroup = (label, isOffered) => {
      const groupEntries = entries.filter((entry) => entry.kind === kind && entry.offered === isOffered);
      return (
        groupEntries.length > 0 &&
        createElement(
          "optgroup",
          { label },
          groupEntries.map(({ name }) => createOption(name)),
        )
      );
    };
    replaceChildren(
      select,
      createOption("", formatMessage(isDefault ? "builtIn" : "none")),
      isDefault && createOption(DISABLING_NAME, formatMessage("none")),
      createOptionGroup(formatMessage("offered"), true),
      createOptionGroup(formatMessage("uploaded"), false),
    );
    selectName(selectedName);
  }

  // The server derives the name from the content, so that no other user's upload is replaced.
  async function uploadFile(file) {
    const entry = await requestJson("knowledge", { form: { file, kind } });
    uploadHandlers.get(kind)(entry);
  }

  async function deleteUpload() {
    const name = select.value;
    const question = createElement("p", {}, formatMessage("upload.delete.question", { name }));
    const confirmDeletion = () => sendDeletion(kind, name);
    const title = formatMessage("upload.delete");
    if (!(await showFormDialog(title, question, formatMessage("delete"), confirmDeletion))) return;
    entries.splice(entries.indexOf(findEntry(name)), 1);
    renderOptions(selectedNames[kind]);
    showNotice(formatMessage("upload.delete.done", { name }));
    select.focus();
  }

  select.onchange = () => selectName(select.value);
  uploadHandlers.set(kind, (entry) => {
    if (!findEntry(entry.name)) entries.push(entry);
    renderOptions(entry.name);
    for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
  });
  renderOptions(selectedNames[kind]);
  const name = getKindLabel(kind);
  const requirementKey = method.needs.includes(kind) ? "needed" : method.needs_one_of.includes(kind) && "needed.oneOf";
  const label = requirementKey ? formatMessage(requirementKey, { name }) : name;
  const isUnavailable = !isUploadable && !entries.some((entry) => entry.kind === kind);
  const hint = isUnavailable
    ? formatMessage("knowledge.unavailable")
    : getMessage(`kind.${kind}.hint`, server.knowledge[kind]);
  const uploadButton = isUploadable && createFileButton(formatMessage("upload"), uploadFile, { className: "link" });
  return createField(label, select, hint, createElement("span.buttons", {}, uploadButton, deleteButton));
}

async function sendDeletion(kind, name) {
  try {
    await sendRequest(`knowledge/${encodeURIComponent(kind)}/${encodeURIComponent(name)}`, { method: "DELETE" });
  } catch (error) {
    if (error.status === 409) {
      // The error message lists job ids. Replace each with the name that the job list shows.
      const jobIds = error.message.match(/\b[0-9a-f]{32}\b/g) ?? [];
      const jobs = await Promise.all(jobIds.map(async (id) => addJobSetup(await requestJson(`jobs/${id}`))));
      const names = jobs.map((job) => `${getJobName(job)} (${formatTimestamp(job.created)})`).join(", ");
      throw new Error(formatMessage("upload.delete.inUse", { names }));
    }
    if (error.status !== 404) throw error;
  }
}
