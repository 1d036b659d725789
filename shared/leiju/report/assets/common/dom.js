// Element builders. A string child always becomes a text node, and is never parsed as markup.

// Always set as attributes: the `list` property is read-only, and older browsers lack the `role` property.
const ATTRIBUTE_NAMES = ["list", "role"];

/** Create an HTML element. `selector` is a tag name and any class names, such as "p.hint". */
export function createElement(selector, properties = {}, ...children) {
  const [tagName, ...classNames] = selector.split(".");
  const element = document.createElement(tagName);
  element.classList.add(...classNames);
  // Add the children first, since the `value` of a <select> can only be set to an existing option.
  return setProperties(replaceChildren(element, children), properties);
}

/** Set DOM properties, attributes and CSS custom properties on `element`, skipping null and undefined values. */
export function setProperties(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (value == null) continue;
    const isSvgAttribute = element instanceof SVGElement && !name.startsWith("on");
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (isSvgAttribute || name.includes("-") || ATTRIBUTE_NAMES.includes(name)) element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

/** Replace the children of `element`. Nested arrays are flattened, and falsy values, including 0, are skipped. */
export function replaceChildren(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

export function createOption(value, label = value) {
  return createElement("option", { value }, String(label));
}
