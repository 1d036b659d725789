// The fields of the new-job form, in sections.

import { createElement, createOption } from "./common/dom.js";
import { formatMessage, getMessage } from "./common/messages.js";
import { createField } from "./components.js";
import { CLASSIFICATION_SETTINGS, TAXONOMY_KIND, draft, getFormSchema, isSettingActive } from "./draft.js";
import { createReadback, createSchemaField } from "./fields.js";
import { MAX_TITLE_LENGTH, getMethodLabel } from "./job-labels.js";
import { createKnowledgeField } from "./knowledge.js";
import { parseClusterCounts } from "./submission.js";

const PRIMARY_SETTINGS = ["seeds", "tags", "unit", "rating_column"];
const COUNTING_SETTINGS = ["by", "period", "date", "count_by", "weight_column"];
const GROUPED_SETTINGS = [...CLASSIFICATION_SETTINGS, ...PRIMARY_SETTINGS, ...COUNTING_SETTINGS];

export function createSettingsFields(server, onMethodChange) {
  const { method, isClassifying, takesCount, settings, options, optionTexts, kinds } = getFormSchema(server);
  const columns = draft.selection.preview.columns.map(({ name }) => name);
  const createFields = (names) =>
    names
      .map((settingName) => settings.find(({ name }) => name === settingName))
      .filter(Boolean)
      .map((property) => createSchemaField(property, draft.settings, columns));
  const createSettingsSection = (id, names) =>
    createCollapsibleSection(
      id,
      createFields(names),
      names.some((name) => draft.settings[name]),
    );
  const createKindField = (kind) => createKnowledgeField(kind, method, server, draft.knowledge);
  const requiredKinds = [...method.needs, ...method.needs_one_of];
  // A kind that is neither offered nor uploadable is shown only to explain why the method cannot run.
  const isAvailable = (kind) =>
    requiredKinds.includes(kind) ||
    server.uploadable_knowledge.includes(kind) ||
    server.knowledgeEntries.some((entry) => entry.kind === kind);
  const knowledgeKinds = kinds.filter((kind) => kind !== TAXONOMY_KIND && isAvailable(kind));
  const taskFields = isClassifying
    ? [kinds.includes(TAXONOMY_KIND) && createKindField(TAXONOMY_KIND), createFields(CLASSIFICATION_SETTINGS)]
    : [createMethodField(server.methods, method, onMethodChange), takesCount && createClusterCountField()];
  const otherSettings = settings.map(({ name }) => name).filter((name) => !GROUPED_SETTINGS.includes(name));
  return [
    isClassifying && createElement("p.muted", {}, formatMessage("classify.lead")),
    createElement("div.fields", {}, taskFields, createFields(PRIMARY_SETTINGS), createTitleField()),
    createSettingsSection("counting", COUNTING_SETTINGS),
    createCollapsibleSection(
      "knowledge",
      knowledgeKinds.map(createKindField),
      requiredKinds.length > 0 || knowledgeKinds.some((kind) => draft.knowledge[kind]),
    ),
    createCollapsibleSection(
      "options",
      options.map((property) => createSchemaField(property, optionTexts, columns)),
      Object.values(optionTexts).some(Boolean) || options.some(({ isRequired }) => isRequired),
    ),
    createSettingsSection("more", otherSettings),
  ];
}

/** Hide the fields of the settings that have no effect with the other values. */
export function updateConditionalFields(form) {
  for (const control of form.querySelectorAll(":not(#options *)[name]")) {
    control.closest(".field").hidden = !isSettingActive(control);
  }
}

function createMethodField(methods, method, onMethodChange) {
  const options = methods.map(({ name }) => createOption(name, getMethodLabel(name)));
  const select = createElement("select", { name: "method", value: method.name }, options);
  select.onchange = () => {
    draft.method = select.value;
    onMethodChange();
  };
  return createField(formatMessage("method"), select, getMessage(`method.${method.name}.hint`, method.summary));
}

function createClusterCountField() {
  const input = createDraftInput("clusters", { placeholder: formatMessage("count.auto") });
  const describeCounts = async (text) => {
    const counts = await parseClusterCounts(text);
    const levels = counts.map((count, index) => formatMessage(index ? "count.readChildren" : "count.read", { count }));
    return levels.join("");
  };
  return createField(formatMessage("count"), input, formatMessage("count.hint"), createReadback(input, describeCounts));
}

function createTitleField() {
  const input = createDraftInput("title", { placeholder: draft.selection.name, maxLength: MAX_TITLE_LENGTH });
  return createField(formatMessage("job.title"), input, formatMessage("job.title.hint"));
}

function createDraftInput(name, properties) {
  const input = createElement("input", { type: "text", name, value: draft[name], autocomplete: "off", ...properties });
  input.oninput = () => (draft[name] = input.value);
  return input;
}

function createCollapsibleSection(id, fields, open) {
  const [summary, body] = [createElement("summary", {}, formatMessage(id)), createElement("div.fields", {}, fields)];
  return fields.length > 0 && createElement("details", { id, open }, summary, body);
}
