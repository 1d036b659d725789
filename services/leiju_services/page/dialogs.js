// Modal dialogs. The browser traps focus in an open dialog and restores it on close.

import { runAction } from "./actions.js";
import { createElement } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { generateId } from "./components.js";

export function showDialog(title, content, size = "narrow") {
  const heading = createElement("h2", { id: generateId() }, title);
  const closeButton = createElement(
    "button.plain",
    { "aria-label": formatMessage("close"), onclick: () => dialog.close() },
    "✕",
  );
  const titleBar = createElement("div.top", {}, heading, closeButton);
  const dialog = createElement(`dialog.${size}`, { "aria-labelledby": heading.id }, titleBar, content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function createErrorDisplay() {
  const element = createElement("p.failure", { role: "alert" });
  return [element, (error) => (element.textContent = error.message)];
}

// Resolve with the result of `onSubmit`, or null if cancelled. If `onSubmit` throws, show the error and stay open.
export function showFormDialog(title, controls, submitLabel, onSubmit) {
  const [errorElement, showError] = createErrorDisplay();
  const submitButton = createElement("button.primary", {}, submitLabel);
  const cancelButton = createElement(
    "button",
    { type: "button", onclick: () => dialog.close() },
    formatMessage("cancel"),
  );
  const form = createElement(
    "form.stack",
    // The browser's own validation messages follow its language, not the page's.
    { noValidate: true },
    controls,
    errorElement,
    createElement("div.buttons.end", {}, cancelButton, submitButton),
  );
  const dialog = showDialog(title, form);
  const firstControl = form.querySelector("input, select, button");
  firstControl.focus();
  firstControl.select?.();
  let pendingSubmissions;
  let result = null;
  form.onsubmit = (event) => {
    event.preventDefault();
    const submitAndClose = async () => {
      result = (await onSubmit()) ?? true;
      dialog.close();
    };
    pendingSubmissions = Promise.all([pendingSubmissions, runAction(submitButton, submitAndClose, showError)]);
  };
  // Closing the dialog does not abort a pending request, so wait for its result.
  return new Promise((resolve) => {
    dialog.addEventListener("close", async () => {
      await pendingSubmissions;
      resolve(result);
    });
  });
}
