// Buttons that run asynchronous actions, and the notice that reports their results.

import { createElement, replaceChildren } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { trackUpload } from "./uploads.js";

const NOTICE_DURATION_MS = 8000;
const DEBOUNCE_MS = 250;

const notice = document.getElementById("notice");
let dismissTimer;

export function showNotice(message, { isError = false, button = null } = {}) {
  clearTimeout(dismissTimer);
  notice.className = isError ? "failure" : "";
  const closeButton = createElement(
    "button.plain",
    { "aria-label": formatMessage("close"), onclick: dismissNotice },
    "✕",
  );
  replaceChildren(notice, createElement("span", {}, message), button, closeButton);
  if (!isError) dismissTimer = setTimeout(dismissNotice, NOTICE_DURATION_MS);
}

export function dismissNotice() {
  replaceChildren(notice);
}

export function showErrorNotice(error) {
  if (error.name !== "AbortError") showNotice(error.message, { isError: true });
}

// Set `aria-busy` on `element` while `action` runs. A disabled element would lose keyboard focus.
export async function runAction(element, action, onError = showErrorNotice) {
  if (element.ariaBusy === "true") return;
  element.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    onError(error);
  } finally {
    element.ariaBusy = null;
  }
}

export function createActionButton(label, action, properties = {}) {
  const element = createElement("button", { type: "button", ...properties }, label);
  element.onclick = (event) => runAction(element, () => action(event));
  return element;
}

export function createFileButton(label, action, properties = {}) {
  const input = createElement("input", { type: "file", hidden: true });
  const button = createElement("button", { type: "button", ...properties }, label);
  button.onclick = () => {
    if (button.ariaBusy !== "true") input.click();
  };
  input.onchange = () => {
    const [file] = input.files;
    input.value = "";
    if (file) runAction(button, () => trackUpload(action(file)));
  };
  return createElement("span", {}, button, input);
}

/** Return a function that calls `action` once it has not been called for DEBOUNCE_MS. */
export function debounce(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, DEBOUNCE_MS);
  };
}

export function sleepSeconds(seconds) {
  return new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
}
