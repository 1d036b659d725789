// A job's title, and the text that tells it from other jobs.

import { requestJson, sendRequest } from "./api.js";
import { createElement } from "./common/dom.js";
import { formatMessage, getMessage } from "./common/messages.js";
import { createField } from "./components.js";
import { showFormDialog } from "./dialogs.js";
import { formatTimestamp } from "./locale.js";

export const MAX_TITLE_LENGTH = 200;
const MAX_LISTED_VALUES = 3;

/** Return the status `job` with its `title`, `settings` and `knowledge`. */
export async function addJobSetup(job, signal) {
  return { ...job, ...(await requestJson(`jobs/${job.id}/setup`, { signal })) };
}

export function getJobName(job) {
  return job.title ?? job.name ?? formatMessage("job.unnamed", { id: job.id.slice(-6) });
}

export function getMethodLabel(name) {
  return getMessage(`method.${name}`, name);
}

export function isClassification({ settings, knowledge }) {
  return Boolean(knowledge.taxonomy || settings.categories || settings.label_column);
}

export function formatJobDetails(job) {
  const parts = [
    job.title && job.name,
    formatMessage("rows.count", { count: job.records }),
    job.base_job && formatMessage("job.appended"),
    isClassification(job) ? formatMessage("task.classify") : getMethodLabel(job.method),
    formatTimestamp(job.created),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Return a short phrase for each setting, option and knowledge source that `job` was given. */
export function listJobSettings({ method, settings: { options = {}, method: _, ...settings }, knowledge }) {
  const describeEntries = (keyPrefix, values) =>
    Object.entries(values).map(([name, value]) =>
      formatMessage("labelled", {
        label: getMessage(`${keyPrefix}.${name}`, name),
        value: summarizeValue(name, value),
      }),
    );
  return [
    ...describeEntries("setting", settings),
    ...describeEntries(`option.${method}`, options),
    ...describeEntries("kind", knowledge),
  ];
}

export function saveJobTitle(jobId, title) {
  return sendRequest(`jobs/${jobId}/title`, { method: "PUT", json: { title } });
}

/** Ask for a title and store it, also in `job`. Resolve with false if the user cancels. */
export async function renameJob(job) {
  const input = createElement("input", { type: "text", value: getJobName(job), maxLength: MAX_TITLE_LENGTH });
  const saveTitle = async () => {
    await saveJobTitle(job.id, input.value);
    job.title = input.value.trim() || null;
  };
  const field = createField(formatMessage("job.title"), input);
  return Boolean(await showFormDialog(formatMessage("job.rename"), field, formatMessage("save"), saveTitle));
}

function summarizeValue(name, value) {
  if (typeof value === "boolean") return formatMessage(value ? "yes" : "no");
  if (value === null || typeof value !== "object") return getMessage(`choice.${name}.${value}`, String(value));
  const items = Array.isArray(value) ? value : Object.keys(value);
  return items.slice(0, MAX_LISTED_VALUES).join(", ") + (items.length > MAX_LISTED_VALUES ? "…" : "");
}
