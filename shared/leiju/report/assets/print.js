// What differs on paper: long lists are cut short, and wide tables are rendered in parts.

// A run of groups may have hundreds of clusters, which would fill a hundred pages.
const MAX_PRINTED = hasGroups
  ? { treeLines: 30, tableRows: 12, charts: 6, cards: 8 }
  : { treeLines: Infinity, tableRows: Infinity, charts: Infinity, cards: Infinity };
const printRenderers = new WeakMap();

/** Have `render` return the children of `container` whenever the report is printed. */
function renderBeforePrint(container, render) {
  printRenderers.set(container, render);
}

function renderPrintedParts() {
  for (const container of document.querySelectorAll(".print-only")) {
    if (printRenderers.has(container)) replaceChildren(container, printRenderers.get(container)());
  }
}

/** Hide the `elements` past `maxCount` on paper, and return them. */
function limitPrinted(elements, maxCount) {
  for (const element of elements.slice(maxCount)) element.classList.add("screen-only");
  return elements;
}

function createPrintLimitHint(count, total) {
  return total > count && createElement("p.hint.print-only", {}, formatMessage("print.limit", { count, total }));
}

addEventListener("beforeprint", renderPrintedParts);
matchMedia("print").addEventListener("change", (event) => event.matches && renderPrintedParts());
