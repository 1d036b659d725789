// The small components that several views use.

import { createElement } from "./common/dom.js";

let lastId = 0;

export function generateId() {
  return `element-${++lastId}`;
}

export function createField(label, control, hint, ...extraChildren) {
  control.id = generateId();
  const hintElement = hint ? createElement("small", { id: generateId() }, hint) : null;
  if (hintElement) control.setAttribute("aria-describedby", hintElement.id);
  return createElement(
    "div.field",
    {},
    createElement("label", { htmlFor: control.id }, label),
    control,
    hintElement,
    extraChildren,
  );
}

export function createBar(fraction) {
  const indicator = createElement("span");
  indicator.style.width = `${100 * fraction}%`;
  return createElement("span.bar", { "aria-hidden": true }, indicator);
}
