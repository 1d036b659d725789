// Select or drop a file, preview its first rows, and select its text columns and row filter.

import { createFileButton } from "./actions.js";
import { requestJson } from "./api.js";
import { createList } from "./common/components.js";
import { createElement, createOption, replaceChildren } from "./common/dom.js";
import { formatMessage, language } from "./common/messages.js";
import { createField } from "./components.js";
import { createErrorDisplay } from "./dialogs.js";
import { trackUpload } from "./uploads.js";

/**
 * Store the chosen `file`, its `name` and `preview`, and the `sheets`, `text` and `where` in `selection`.
 *
 * `selection` may have a `jobId` instead of a `file`. `suggestColumns(preview)` returns the default `text`.
 */
export function createFilePicker(selection, { limits, suggestColumns, onFileChange }) {
  const element = createElement("div.stack");
  const [errorElement, showError] = createErrorDisplay();
  let latestRequestId = 0;

  // An empty `sheet` leaves the choice of sheets to the server.
  async function previewFile(file, sheet = []) {
    const requestId = ++latestRequestId;
    errorElement.textContent = "";
    if (file.size > limits.file_bytes) {
      throw new Error(formatMessage("file.large", { name: file.name, limit: limits.file_bytes / 2 ** 20 }));
    }
    const preview = await requestJson("preview", { form: { file, sheet } });
    if (requestId !== latestRequestId) return;
    const sheetNames = sheet.length ? selection.sheetNames : preview.sheets.map(({ name }) => name);
    Object.assign(selection, { file, name: file.name, jobId: null, preview, language, sheet, sheetNames });
    Object.assign(selection, { text: suggestColumns(preview), where: "", isTextEdited: false });
    renderPicker();
    onFileChange();
    if (!sheet.length) element.querySelector(".preview input").focus({ preventScroll: true });
  }

  async function selectSheets(sheet, changedIndex) {
    if (sheet.length) await trackUpload(previewFile(selection.file, sheet)).catch(showError);
    else showError(new Error(formatMessage("sheets.none")));
    renderPicker();
    element.querySelectorAll(".sheets input")[changedIndex]?.focus();
  }

  // The server words the notes, so they are requested again after a change of language.
  async function translateNotes() {
    const { file, sheet, preview } = selection;
    if (!file || !preview.notes.length || selection.language === language) return;
    preview.notes = (await requestJson("preview", { form: { file, sheet } })).notes;
    selection.language = language;
    renderPicker();
  }

  function renderPicker() {
    const { name, jobId, preview } = selection;
    const dropZone = createElement("div.drop");
    const button = formatMessage(preview ? "file.change" : "file.choose");
    const addRemedy = ({ message: reason }) => new Error(formatMessage("file.rejected", { reason, button }));
    const handleFile = (newFile) => {
      if (!newFile) return;
      dropZone.ariaBusy = "true";
      trackUpload(previewFile(newFile))
        .catch((error) => showError(error.status === 422 ? addRemedy(error) : error))
        .finally(() => (dropZone.ariaBusy = null));
    };
    const label = preview
      ? [
          createElement("strong", {}, name),
          createElement(
            "span.muted",
            {},
            formatMessage(jobId ? "file.stored" : "rows.count", { count: preview.records }),
          ),
        ]
      : [
          createElement("strong", {}, formatMessage("file.drop")),
          createElement("span.muted", {}, formatMessage("file.formats")),
        ];
    const buttonProperties = { className: preview ? "" : "primary" };
    replaceChildren(dropZone, label, createFileButton(button, handleFile, buttonProperties));
    dropZone.classList.toggle("filled", Boolean(preview));
    dropZone.ondragover = () => dropZone.classList.add("over");
    dropZone.ondragleave = () => dropZone.classList.remove("over");
    dropZone.ondrop = (event) => {
      dropZone.classList.remove("over");
      handleFile(event.dataTransfer.files[0]);
    };
    replaceChildren(
      element,
      dropZone,
      errorElement,
      preview && [
        createSheetSelector(selection, selectSheets),
        createList("note", preview.notes),
        createColumnSelector(selection),
        createRowFilter(selection),
      ],
    );
  }

  renderPicker();
  translateNotes().catch(showError);
  return { element, renderPicker };
}

/** Return a picker for a file of new rows, which suggests the text columns of `run`. */
export function createFollowUpFilePicker(selection, run, limits, onFileChange) {
  const runTextColumns = run.summary.text_columns;
  const suggestColumns = ({ columns, text_columns }) =>
    runTextColumns.every((name) => columns.some((column) => column.name === name)) ? runTextColumns : text_columns;
  return createFilePicker(selection, { limits, suggestColumns, onFileChange });
}

export function buildFileFields({ file, sheet, text, where }) {
  if (!text.length) throw new Error(formatMessage("columns.none"));
  return { file, sheet, text, where: where ? [where] : [] };
}

function createSheetSelector({ sheetNames = [], preview }, onChange) {
  const isRead = (sheetName) => preview.sheets.some(({ name, selected }) => name === sheetName && selected);
  const checkboxes = sheetNames.map((name) => createElement("input", { type: "checkbox", checked: isRead(name) }));
  const labels = sheetNames.map((name, index) => createElement("label", {}, checkboxes[index], name));
  const onchange = ({ target }) =>
    onChange(
      sheetNames.filter((_, index) => checkboxes[index].checked),
      checkboxes.indexOf(target),
    );
  const legend = createElement("legend", {}, formatMessage("sheets"));
  return labels.length > 1 && createElement("fieldset", { onchange }, legend, createElement("div.sheets", {}, labels));
}

function createColumnSelector(selection) {
  const columns = selection.preview.columns;
  const checkboxes = columns.map(({ name }) =>
    createElement("input", { type: "checkbox", checked: selection.text.includes(name) }),
  );
  const headerCells = columns.map(({ name }, index) =>
    createElement("th", {}, createElement("label", {}, checkboxes[index], name)),
  );
  const rows = columns[0].cells.map((_, row) =>
    createElement(
      "tr",
      {},
      columns.map(({ cells }) => createElement("td", { title: cells[row] }, cells[row])),
    ),
  );
  const columnElements = columns.map(() => createElement("col"));
  const highlightSelectedColumns = () =>
    checkboxes.forEach((checkbox, index) => columnElements[index].classList.toggle("selected", checkbox.checked));
  const head = createElement("thead", {}, createElement("tr", {}, headerCells));
  const table = createElement(
    "table.preview",
    {},
    createElement("colgroup", {}, columnElements),
    head,
    createElement("tbody", {}, rows),
  );
  table.onchange = () => {
    selection.text = columns.filter((_, index) => checkboxes[index].checked).map(({ name }) => name);
    selection.isTextEdited = true;
    highlightSelectedColumns();
  };
  highlightSelectedColumns();
  const scrollContainer = createElement("div.scroll", {}, table);
  // On a narrow screen, scroll the first selected column into view.
  requestAnimationFrame(() => {
    const selectedHeader = headerCells[checkboxes.findIndex((checkbox) => checkbox.checked)];
    if (selectedHeader?.offsetLeft > scrollContainer.clientWidth / 2)
      scrollContainer.scrollLeft = selectedHeader.offsetLeft - 40;
  });
  return createElement("fieldset", {}, createElement("legend", {}, formatMessage("columns")), scrollContainer);
}

function createRowFilter(selection) {
  // The server splits `where` at the first "=", so a column name that contains one cannot be used.
  const filterableColumns = selection.preview.columns.filter(
    ({ name, values }) => values.length > 1 && !name.includes("="),
  );
  const groups = filterableColumns.map(({ name, values }) =>
    createElement(
      "optgroup",
      { label: name },
      values.map((value) => createOption(`${name}=${value}`, `${name} = ${value}`)),
    ),
  );
  const select = createElement(
    "select",
    { value: selection.where },
    createOption("", formatMessage("rows.all")),
    groups,
  );
  select.onchange = () => (selection.where = select.value);
  return filterableColumns.length > 0 && createElement("div.fields", {}, createField(formatMessage("where"), select));
}
