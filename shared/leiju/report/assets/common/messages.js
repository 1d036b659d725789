// Message lookup, and number formatting.

export let language;
let messages;

/** Set the current language, "zh" or "en". A later catalogue in `catalogues` overrides an earlier one. */
export function setLanguage(languageCode, catalogues) {
  language = languageCode;
  messages = new Map(catalogues.flatMap(Object.entries));
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
}

/** Return the supported language for a BCP 47 `languageTag`. */
export function matchLanguage(languageTag) {
  return languageTag.startsWith("zh") ? "zh" : "en";
}

/** Return the message for `key`, or `fallback`. Names that a plugin defines have no message. */
export function getMessage(key, fallback) {
  return messages.get(key) ?? fallback;
}

/** Fill the {placeholders} of message `key` from `values`. If `values.count` is 1, prefer the key `KEY.one`. */
export function formatMessage(key, values = {}) {
  const template = (values.count === 1 && getMessage(`${key}.one`)) || getMessage(key, key);
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name]?.toLocaleString(language));
}

/** Translate the reason why a row is unassigned. A reason that has no message is returned unchanged. */
export function translateReason(reason) {
  return getMessage(`reason.${reason}`, reason);
}

/** Translate the name of a result column or cluster detail. */
export function translateField(name) {
  return getMessage(`field.${name.toLowerCase()}`, name.replaceAll("_", " "));
}

/** Translate a `value` of the enumerated result column `name`. Any other value is returned unchanged. */
export function translateFieldValue(name, value) {
  return getMessage(`field.${name}.${value}`, value);
}

export function formatNumber(value) {
  return value.toLocaleString(language);
}

export function formatPercent(value, total, fractionDigits = 1) {
  return `${((100 * value) / (total || 1)).toFixed(fractionDigits)}%`;
}

/** Format [firstDate, lastDate], as a single date if they are equal. */
export function formatDateRange(dates) {
  return [...new Set(dates)].join(" – ");
}
