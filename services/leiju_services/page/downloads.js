// The download dialog and the embedded report viewer.

import { runAction } from "./actions.js";
import { downloadFile, sendRequest } from "./api.js";
import { createElement } from "./common/dom.js";
import { formatMessage, getMessage, language } from "./common/messages.js";
import { createErrorDisplay, showDialog } from "./dialogs.js";

const PRIMARY_FILES = ["assignments.csv", "report.html"];

export function showDownloadDialog(run) {
  const [errorElement, showError] = createErrorDisplay();
  const createDownloadButton = (name, path) => {
    const hint = getMessage(`file.${name}.hint`, formatMessage("file.other.hint"));
    const title = createElement("strong", {}, getMessage(`file.${name}`, name));
    const fileName = title.textContent !== name && name.includes(".") && createElement("span.muted", {}, ` ${name}`);
    const element = createElement("button", {}, title, fileName, createElement("small", {}, hint));
    element.onclick = () => runAction(element, () => downloadFile(`${run.path}/${path}`), showError);
    return element;
  };
  const names = [...new Set([...PRIMARY_FILES, ...run.summary.files])];
  const fileButtons = names.map((name) => createDownloadButton(name, `files/${encodeURIComponent(name)}`));
  showDialog(
    formatMessage("download"),
    createElement("div.stack.files", {}, createDownloadButton("workbook", "workbook"), fileButtons, errorElement),
  );
}

export async function showReport(run) {
  const report = await (await sendRequest(`${run.path}/files/report.html`)).text();
  const frame = createElement("iframe", { src: `page/viewer.html#lang=${language}`, title: formatMessage("report") });
  frame.addEventListener("load", () => frame.contentWindow.postMessage(report, "*"), { once: true });
  const dialog = showDialog(formatMessage("report"), frame, "full");
  // Key events do not cross the frame boundary, so the viewer posts a message when Escape is pressed.
  const handleMessage = ({ source }) => source === frame.contentWindow && dialog.close();
  addEventListener("message", handleMessage);
  dialog.addEventListener("close", () => removeEventListener("message", handleMessage));
}
