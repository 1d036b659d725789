// The state of the new-job form. It is module-level, so that it persists when the user returns to try other settings.

import { requestJson } from "./api.js";
import { formatFieldText, listProperties } from "./fields.js";
import { getJobName } from "./job-labels.js";

export const TAXONOMY_KIND = "taxonomy";
export const CLASSIFICATION_SETTINGS = ["label_column", "categories"];
const CUSTOM_CONTROL_SETTINGS = ["method", "clusters", "options"];
const LLM_KIND = "llm";
const ROW_REFERENCE = /[#＃]\d+[ ,，、]*/g;

// The settings that have an effect only together with another.
const SETTING_CONDITIONS = {
  rating_column: () => draft.settings.unit === "clause",
  period: () => Boolean(draft.settings.by),
  encoder_sample: () => Boolean(draft.knowledge.encoder),
};

// `settings` and each method's `options` hold the text of each control. `task` is "cluster" or "classify".
export const draft = {
  task: "cluster",
  selection: {},
  title: "",
  method: null,
  clusters: "",
  settings: {},
  options: {},
  knowledge: {},
  submittedJobId: null,
  submissionError: null,
};

export async function fetchServerDescription(signal) {
  const paths = ["settings", "methods", "knowledge"];
  const [description, methods, knowledgeEntries] = await Promise.all(
    paths.map((path) => requestJson(path, { signal })),
  );
  return { ...description, methods, knowledgeEntries, defaultMethod: description.settings.properties.method.default };
}

/** Return the method, and the settings, options and kinds of knowledge that the draft's task and method use. */
export function getFormSchema(server) {
  const isClassifying = draft.task === "classify";
  const findMethod = (methodName) => server.methods.find(({ name }) => name === methodName);
  const method = (!isClassifying && findMethod(draft.method)) || findMethod(server.defaultMethod);
  const takesCount = !isClassifying && !method.selective;
  const omittedSettings = [
    ...CUSTOM_CONTROL_SETTINGS,
    ...(takesCount ? [] : ["seeds"]),
    ...(isClassifying ? [] : CLASSIFICATION_SETTINGS),
  ];
  const kinds = new Set([
    ...(isClassifying ? [TAXONOMY_KIND] : []),
    ...method.needs,
    ...method.needs_one_of,
    ...method.default_knowledge,
    ...(method.optional_knowledge ?? server.view_knowledge),
    ...(isClassifying ? [] : [LLM_KIND]),
  ]);
  return {
    method,
    isClassifying,
    takesCount,
    settings: listProperties(server.settings, "setting").filter(({ name }) => !omittedSettings.includes(name)),
    options: listProperties(method.options, `option.${method.name}`),
    optionTexts: (draft.options[method.name] ??= {}),
    kinds: [...kinds].filter((kind) => kind in server.knowledge),
  };
}

export function isSettingActive({ name }) {
  return SETTING_CONDITIONS[name]?.() ?? true;
}

/** Replace the draft with the settings and the stored rows of job `jobId`. */
export async function loadJobIntoDraft(server, jobId, signal) {
  const path = `jobs/${encodeURIComponent(jobId)}`;
  const [job, setup, preview] = await Promise.all(
    [path, `${path}/setup`, `${path}/preview`].map((jobPath) => requestJson(jobPath, { signal })),
  );
  const { clusters = [], options = {}, method = server.defaultMethod, ...settings } = setup.settings;
  const formatTexts = (properties, values) =>
    Object.fromEntries(
      properties
        .filter(({ name }) => name in values)
        .map((field) => [field.name, formatFieldText(field, values[field.name])]),
    );
  const optionSchema = server.methods.find(({ name }) => name === method)?.options ?? {};
  const isClassifying = TAXONOMY_KIND in setup.knowledge || CLASSIFICATION_SETTINGS.some((name) => name in settings);
  Object.assign(draft, {
    task: isClassifying ? "classify" : "cluster",
    selection: {
      jobId: job.id,
      name: getJobName(job),
      preview,
      text: preview.text_columns,
      where: "",
      isTextEdited: true,
    },
    title: "",
    method,
    clusters: clusters.join(","),
    settings: formatTexts(listProperties(server.settings, "setting"), settings),
    options: { [method]: formatTexts(listProperties(optionSchema, "option"), options) },
    knowledge: setup.knowledge,
  });
}

/** Remove the row numbers and the missing columns that referred to the previous file. Return the fields' labels. */
export function clearFileReferences(server) {
  const columns = draft.selection.preview.columns.map(({ name }) => name);
  const fieldGroups = [
    [listProperties(server.settings, "setting"), draft.settings],
    ...server.methods.map(({ name, options }) => [
      listProperties(options, `option.${name}`),
      draft.options[name] ?? {},
    ]),
  ];
  const clearedLabels = [];
  for (const [properties, texts] of fieldGroups) {
    for (const { name, label, format } of properties) {
      const text = texts[name];
      if (!text) continue;
      if (format === "column") texts[name] = columns.includes(text) ? text : "";
      else if (acceptsRowReferences(name) && text.match(ROW_REFERENCE)) texts[name] = removeRowReferences(text);
      if (texts[name] !== text) clearedLabels.push(label);
    }
  }
  return clearedLabels;
}

export function acceptsRowReferences(settingName) {
  return ["seeds", "categories"].includes(settingName);
}

function removeRowReferences(text) {
  const lines = text.split("\n").map((line) => line.replace(ROW_REFERENCE, "").replace(/[ :：,，、]+$/, ""));
  return lines.filter(Boolean).join("\n");
}
