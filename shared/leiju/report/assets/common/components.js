// The components that the web page and the report share.

import { createElement } from "./dom.js";
import { formatMessage, translateField, translateFieldValue, translateReason } from "./messages.js";

/** Create a <ul> with one item per entry of `items`, or return null if there is none. */
export function createList(className, items) {
  return items.length
    ? createElement(
        `ul.${className}`,
        {},
        items.map((item) => createElement("li", {}, item)),
      )
    : null;
}

export function createChips(words) {
  return createList("chips", words);
}

/** Create a <dl> from [label, value] `entries`, skipping those whose value is falsy. */
export function createDefinitionList(entries) {
  return createElement(
    "dl",
    {},
    entries.map(([label, value]) => value && [createElement("dt", {}, label), createElement("dd", {}, value)]),
  );
}

/**
 * Create the list that explains one row's assignment. Missing values are omitted.
 *
 * `cluster`, `score` and `runnerUp` are strings or elements. A row without a `cluster` has a `reason`.
 * `noWordsText` is shown if `words` is empty. `evidence` holds the [name, value] pairs of the result columns.
 */
export function createExplanation({
  cluster,
  reason,
  score,
  isMoved,
  words = [],
  noWordsText,
  keywords = [],
  runnerUp,
  runnerUpWords = [],
  evidence,
}) {
  return createDefinitionList([
    cluster ? [formatMessage("cluster"), cluster] : [formatMessage("unassigned"), translateReason(reason)],
    [formatMessage("score"), isMoved ? formatMessage("why.moved") : score],
    [formatMessage("why.words"), createChips(words) ?? noWordsText],
    [formatMessage("why.keywords"), createChips(keywords)],
    [formatMessage("runnerUp"), runnerUp],
    [formatMessage("why.runnerUpWords"), createList("chips.runner-up", runnerUpWords)],
    ...evidence.map(([name, value]) => [translateField(name), translateFieldValue(name, value)]),
  ]);
}
