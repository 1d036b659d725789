// Validate the draft and submit it as a job.

import { requestIdempotently, requestJson, sendRequest } from "./api.js";
import { formatMessage } from "./common/messages.js";
import { TAXONOMY_KIND, acceptsRowReferences, draft, getFormSchema, isSettingActive } from "./draft.js";
import { FieldError, readFields } from "./fields.js";
import { buildFileFields } from "./file-picker.js";
import { saveJobTitle } from "./job-labels.js";
import { getKindLabel } from "./knowledge.js";

/** Open the new job's view, or throw a `FieldError` for the first control that must change. */
export async function submitDraft(server) {
  const schema = getFormSchema(server);
  const { file, ...rowFields } = buildFileFields(draft.selection);
  const values = await readDraft(schema);
  checkKnowledge(schema, values, server);
  checkRowLimits(values, draft.selection.preview);
  const job = await (file ? submitFile({ file, ...rowFields }, values) : submitRerun(rowFields, values));
  // The job exists now, so a title that cannot be saved must not make the submission look failed.
  if (draft.title.trim()) await saveJobTitle(job.id, draft.title).catch(() => {});
  draft.submittedJobId = job.id;
  location.hash = `#/jobs/${job.id}`;
}

/** If this tab's form submitted `job` and its settings made it fail, delete it and show the cause in the form. */
export async function returnToFormIfRejected(job) {
  if (job.id !== draft.submittedJobId || !job.bad_input) return false;
  await sendRequest(`jobs/${job.id}`, { method: "DELETE" });
  draft.submissionError = new Error(job.error);
  location.replace("#/");
  return true;
}

export async function parseClusterCounts(clusters) {
  try {
    return await requestJson("preview/clusters", { json: { clusters } });
  } catch (error) {
    throw error.status === 422 ? new FieldError("clusters", formatMessage("count.invalid")) : error;
  }
}

async function readDraft({ method, takesCount, settings, options, optionTexts, kinds }) {
  const hasCounts = takesCount && draft.clusters.trim();
  return {
    ...(hasCounts && { clusters: await parseClusterCounts(draft.clusters) }),
    ...(await readFields(settings.filter(isSettingActive), draft.settings)),
    method: method.name,
    options: await readFields(options, optionTexts),
    knowledge: Object.fromEntries(kinds.map((kind) => [kind, draft.knowledge[kind]]).filter(([, name]) => name)),
  };
}

function checkKnowledge({ method, isClassifying }, { knowledge, categories, label_column }, server) {
  for (const kinds of [...method.needs.map((kind) => [kind]), method.needs_one_of]) {
    if (!kinds.length || kinds.some((kind) => knowledge[kind])) continue;
    const names = kinds.map((kind) => formatMessage("quoted", { text: getKindLabel(kind) })).join(formatMessage("or"));
    const canUpload = kinds.some((kind) => server.uploadable_knowledge.includes(kind));
    throw new FieldError(kinds[0], formatMessage(canUpload ? "knowledge.missing" : "knowledge.unselected", { names }));
  }
  if (!isClassifying) return;
  if (categories && knowledge[TAXONOMY_KIND]) throw new FieldError("categories", formatMessage("classify.both"));
  if (!categories && !knowledge[TAXONOMY_KIND] && !label_column) {
    throw new FieldError("categories", formatMessage("classify.missing"));
  }
}

function checkRowLimits(values, { records: total, last_row: last }) {
  const [count] = values.clusters ?? [];
  // A row may have several clauses, so only the job can tell whether there are enough of those.
  if (count > total && values.unit !== "clause") {
    throw new FieldError("clusters", formatMessage("count.tooMany", { count, total }));
  }
  for (const [name, lists] of Object.entries(values).filter(([name]) => acceptsRowReferences(name))) {
    const references = Object.entries(lists)
      .flat(2)
      .filter((word) => /^#\d+$/.test(word));
    const reference = references.find((word) => word.slice(1) < 1 || word.slice(1) > last);
    if (reference) throw new FieldError(name, formatMessage("lists.unknownRow", { reference, last: String(last) }));
  }
}

function submitFile(fileFields, values) {
  const encodeValue = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const fields = Object.entries(values).map(([name, value]) => [name, encodeValue(value)]);
  return requestIdempotently("jobs", { form: { ...fileFields, ...Object.fromEntries(fields) } });
}

function submitRerun({ text, where }, values) {
  return requestIdempotently(`jobs/${draft.selection.jobId}/reruns`, { json: { text, where, ...values } });
}
