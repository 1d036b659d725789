// The view that starts a job: the choice of task, the file, and the settings.

import { runAction } from "./actions.js";
import { createElement, replaceChildren } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { createErrorDisplay } from "./dialogs.js";
import { clearFileReferences, draft, fetchServerDescription, getFormSchema, loadJobIntoDraft } from "./draft.js";
import { FieldError } from "./fields.js";
import { createFilePicker } from "./file-picker.js";
import { createSettingsFields, updateConditionalFields } from "./settings-form.js";
import { submitDraft } from "./submission.js";
import { waitForUploads } from "./uploads.js";

const TASKS = ["cluster", "classify"];

/** Render the form. With `sourceJobId`, start from that job's settings and rows. */
export async function renderNewJobView(view, signal, sourceJobId) {
  const server = await fetchServerDescription(signal);
  if (sourceJobId) {
    await loadJobIntoDraft(server, sourceJobId, signal);
    history.replaceState(null, "", "#/");
  }
  const suggestColumns = ({ preferred, text_columns }) => {
    const preferredColumn = preferred[getFormSchema(server).method.name];
    return preferredColumn ? [preferredColumn] : text_columns;
  };
  // The browser's own validation messages follow its language, not the page's.
  const form = createElement("form.card.stack", { noValidate: true });
  // Created outside `renderForm`, which runs again if an upload finishes after the submission.
  const [errorElement, showFormError] = createErrorDisplay();
  const startButton = createElement("button.primary.large");
  const footer = createElement("p", {}, startButton);
  const clearedNote = createElement("p.note", { role: "status" });
  const filePicker = createFilePicker(draft.selection, {
    limits: server.limits,
    suggestColumns,
    onFileChange: handleFileChange,
  });

  function renderForm() {
    form.hidden = !draft.selection.preview;
    errorElement.textContent = "";
    startButton.textContent = formatMessage(`start.${draft.task}`);
    if (form.hidden) return;
    replaceChildren(form, clearedNote, createSettingsFields(server, handleMethodChange), errorElement, footer);
    updateConditionalFields(form);
  }

  function handleFileChange() {
    const names = clearFileReferences(server).map((name) => formatMessage("quoted", { text: name }));
    clearedNote.textContent = names.length ? formatMessage("file.cleared", { names: names.join(" ") }) : "";
    renderForm();
  }

  function updateForMethod() {
    const { selection } = draft;
    if (selection.preview && !selection.isTextEdited) selection.text = suggestColumns(selection.preview);
    filePicker.renderPicker();
    renderForm();
  }

  function handleMethodChange() {
    updateForMethod();
    form.elements.namedItem("method").focus();
  }

  function showError(error) {
    const control = error instanceof FieldError && form.elements.namedItem(error.fieldName);
    if (control) {
      control.closest("details")?.setAttribute("open", "");
      control.closest(".field").append(errorElement);
      control.ariaInvalid = "true";
      control.focus({ preventScroll: true });
    }
    showFormError(error);
    errorElement.scrollIntoView({ block: "center" });
  }

  function clearError() {
    errorElement.textContent = "";
    footer.before(errorElement);
    for (const control of form.elements) control.ariaInvalid = null;
  }

  form.oninput = ({ target }) => target.ariaInvalid && clearError();
  form.onchange = () => updateConditionalFields(form);
  form.onsubmit = (event) => {
    event.preventDefault();
    const startJob = async () => {
      clearError();
      await waitForUploads();
      await submitDraft(server);
    };
    runAction(startButton, startJob, showError);
  };

  renderForm();
  document.title = "类聚 Leiju";
  view.classList.add("medium");
  replaceChildren(
    view,
    createElement("h1", {}, formatMessage("new.title")),
    createTaskSelector(updateForMethod),
    createElement("section.card", {}, filePicker.element),
    form,
  );
  if (draft.submissionError) showError(draft.submissionError);
  Object.assign(draft, { submittedJobId: null, submissionError: null });
}

function createTaskSelector(onChange) {
  const createTaskOption = (task) => {
    const radio = createElement("input", { type: "radio", name: "task", checked: task === draft.task });
    radio.onchange = () => {
      draft.task = task;
      onChange();
    };
    const title = createElement("strong", {}, formatMessage(`task.${task}`));
    const hint = createElement("small", {}, formatMessage(`task.${task}.hint`));
    return createElement("label.card", {}, radio, createElement("span", {}, title, hint));
  };
  return createElement(
    "div.tasks",
    { role: "radiogroup", "aria-label": formatMessage("task") },
    TASKS.map(createTaskOption),
  );
}
