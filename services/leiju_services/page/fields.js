// Form fields built from a JSON Schema. `inputValues` holds the text of each control, by property name.

import { createFileButton, debounce } from "./actions.js";
import { requestJson } from "./api.js";
import { createList } from "./common/components.js";
import { createElement, createOption, replaceChildren } from "./common/dom.js";
import { formatMessage, getMessage } from "./common/messages.js";
import { createField } from "./components.js";

const MAX_READBACK_LISTS = 20;

/** An error that the user can fix in the control named `fieldName`. */
export class FieldError extends Error {
  constructor(fieldName, message) {
    super(message);
    this.fieldName = fieldName;
  }
}

// For each field type, `createControl` builds the input, and `parseText` converts its text to a value.
// Optionally, `formatValue` inverts that, `readFile` converts a file to a value, and `describeValue` shows a value.
const FIELD_TYPES = {
  choice: {
    createControl: ({ name, enum: values, default: defaultValue }) => {
      const options = values.map((value) => createOption(value, getMessage(`choice.${name}.${value}`, value)));
      return createElement(
        "select",
        {},
        defaultValue == null && createOption("", getMessage(`choice.${name}`, formatMessage("none"))),
        options,
      );
    },
    parseText: (text, schema) => schema.enum.find((value) => String(value) === text),
  },
  column: {
    createControl: (_, columns) =>
      createElement(
        "select",
        {},
        createOption("", formatMessage("none")),
        columns.map((name) => createOption(name)),
      ),
    parseText: String,
  },
  boolean: {
    createControl: () =>
      createElement(
        "select",
        {},
        createOption("true", formatMessage("yes")),
        createOption("false", formatMessage("no")),
      ),
    parseText: JSON.parse,
  },
  number: {
    createControl: createNumberInput,
    parseText(text, schema) {
      const input = Object.assign(createNumberInput(schema), { value: text });
      if (!input.checkValidity()) throw new Error(describeValidRange(input));
      return input.valueAsNumber;
    },
  },
  string: { createControl: () => createElement("input", { type: "text" }), parseText: (text) => text.trim() },
  words: {
    createControl: () => createElement("textarea", { rows: 3, placeholder: formatMessage("words.example") }),
    parseText: (text) =>
      text
        .split("\n")
        .map((word) => word.trim())
        .filter(Boolean),
    formatValue: (words) => words.join("\n"),
    readFile: (file) => requestJson("preview/words", { form: { file } }),
  },
  lists: {
    createControl: ({ name }) =>
      createElement("textarea", {
        rows: 3,
        placeholder: getMessage(`lists.example.${name}`, formatMessage("lists.example")),
      }),
    parseText: (text, schema) => parseWordLists(new File([text], schema.label)),
    formatValue: (lists) =>
      Object.entries(lists)
        .map(([name, words]) => `${name}: ${words.join(", ")}`)
        .join("\n"),
    readFile: parseWordLists,
    describeValue: describeWordLists,
  },
  json: {
    createControl: () => createElement("textarea", { rows: 2, placeholder: "JSON" }),
    formatValue: JSON.stringify,
    parseText(text, schema) {
      try {
        return JSON.parse(text);
      } catch {
        throw new Error(formatMessage("json.invalid", { name: schema.label }));
      }
    },
  },
};

// `keyPrefix` is the prefix of the message keys, such as `setting` in `setting.seed`.
export function listProperties(schema, keyPrefix) {
  return Object.entries(schema.properties ?? {}).map(([name, property]) => {
    const resolved = resolveSchema(property, schema);
    return {
      ...resolved,
      name,
      label: getMessage(`${keyPrefix}.${name}`, property.title ?? name),
      hint: getMessage(`${keyPrefix}.${name}.hint`, resolved.description?.replaceAll("`", "")),
      isRequired: schema.required?.includes(name),
    };
  });
}

export function createSchemaField(property, inputValues, columns) {
  const fieldType = getFieldType(property);
  const control = fieldType.createControl(property, columns);
  const saveInput = () => (inputValues[property.name] = control.value);
  const defaultValue = typeof property.default === "object" ? "" : (property.default ?? "");
  Object.assign(control, { value: inputValues[property.name] ?? defaultValue, name: property.name });
  control.addEventListener("input", saveInput);
  const loadFile = async (file) => {
    control.value = fieldType.formatValue(await fieldType.readFile(file));
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const loadButton = fieldType.readFile && createFileButton(formatMessage("load"), loadFile, { className: "link" });
  const describeText = async (text) => fieldType.describeValue(await fieldType.parseText(text, property));
  const readback = fieldType.describeValue && createReadback(control, describeText);
  return createField(property.label, control, property.hint, loadButton, readback);
}

/** Return an element that shows how the server reads the text of `control`, as `describeText` resolves it. */
export function createReadback(control, describeText) {
  const element = createElement("div.readback", { role: "status" });
  const update = async () => {
    const text = control.value;
    const showError = (error) => !control.ariaInvalid && createElement("span.invalid", {}, error.message);
    const description = text.trim() && (await describeText(text).catch(showError));
    if (text === control.value) replaceChildren(element, description);
  };
  control.addEventListener("input", debounce(update));
  update();
  return element;
}

export function formatFieldText(property, value) {
  return (getFieldType(property).formatValue ?? String)(value);
}

export function describeValidRange({ min, max, step }) {
  const number = formatMessage(step === "any" ? "number.any" : "number.integer");
  return formatMessage(min && max ? "number.between" : max ? "number.atMost" : min ? "number.atLeast" : "number", {
    number,
    min,
    max,
  });
}

// Return only the values that the user has set, so that the server applies its own defaults.
export async function readFields(properties, inputValues) {
  const values = {};
  for (const property of properties) {
    const { name, isRequired } = property;
    try {
      if (inputValues[name]?.trim()) values[name] = await getFieldType(property).parseText(inputValues[name], property);
      else if (isRequired && property.type === "boolean") values[name] = true;
      else if (isRequired) throw new Error(formatMessage("field.required"));
    } catch (error) {
      throw new FieldError(name, error.message);
    }
  }
  return values;
}

function resolveSchema(property, root) {
  const { $ref, anyOf, ...keywords } = property;
  const nonNullSchemas = anyOf?.filter((schema) => schema.type !== "null");
  const target = $ref ? root.$defs[$ref.split("/").at(-1)] : nonNullSchemas?.length === 1 && nonNullSchemas[0];
  return target ? { ...resolveSchema(target, root), ...keywords } : keywords;
}

function getFieldType({ type, format, enum: values, items, additionalProperties: valueSchema }) {
  if (values) return FIELD_TYPES.choice;
  if (format === "column") return FIELD_TYPES.column;
  if (type === "array" && items?.type === "string") return FIELD_TYPES.words;
  if (type === "object" && valueSchema?.items?.type === "string") return FIELD_TYPES.lists;
  return FIELD_TYPES[type === "integer" ? "number" : type] ?? FIELD_TYPES.json;
}

function createNumberInput({ type, minimum: min, maximum: max }) {
  return createElement("input", { type: "number", min, max, step: type === "integer" ? 1 : "any" });
}

function describeWordLists(lists) {
  const entries = Object.entries(lists);
  const items = entries
    .slice(0, MAX_READBACK_LISTS)
    .map(([name, words]) => [createElement("b", {}, name), words.length > 0 && ` ${words.join(" · ")}`]);
  const count = formatMessage("lists.read", { count: entries.length });
  return [count, createList("chips", entries.length > items.length ? [...items, "…"] : items)];
}

function parseWordLists(file) {
  return requestJson("preview/lists", { form: { file } });
}
