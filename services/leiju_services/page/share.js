// Download a redacted copy: only the selected columns, with contact details masked.

import { downloadFile } from "./api.js";
import { createElement, createOption } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { createField } from "./components.js";
import { showFormDialog } from "./dialogs.js";

export function showShareDialog(run) {
  const { columns, text_columns } = run.summary;
  const createCheckbox = (properties) => createElement("input", { type: "checkbox", ...properties });
  const quotesCheckbox = createCheckbox({ checked: true });
  const columnCheckboxes = columns
    .filter((name) => !text_columns.includes(name))
    .map((value) => createCheckbox({ value }));
  const formatSelect = createElement(
    "select",
    {},
    createOption("xlsx", formatMessage("file.workbook")),
    createOption("html", formatMessage("share.report")),
  );
  const labels = [
    createElement("label", {}, quotesCheckbox, formatMessage("share.quotes")),
    columnCheckboxes.map((checkbox) => createElement("label", {}, checkbox, checkbox.value)),
  ];
  const controls = [
    createElement("p.muted", {}, formatMessage("note.shared")),
    createElement(
      "fieldset",
      {},
      createElement("legend", {}, formatMessage("share.keep")),
      createElement("div.choices", {}, labels),
    ),
    createField(formatMessage("share.format"), formatSelect),
  ];
  return showFormDialog(formatMessage("share"), controls, formatMessage("download"), () => {
    const column = columnCheckboxes.filter((checkbox) => checkbox.checked).map((checkbox) => checkbox.value);
    const query = { format: formatSelect.value, quotes: quotesCheckbox.checked, column };
    return downloadFile(`${run.path}/shareable`, { query });
  });
}
