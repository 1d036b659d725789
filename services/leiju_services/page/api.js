// The REST client. URLs are relative, so the page also works under a reverse proxy's path prefix.

import { createElement } from "./common/dom.js";
import { formatMessage, language } from "./common/messages.js";
import { createField } from "./components.js";
import { showFormDialog } from "./dialogs.js";

let pendingKeyPrompt;
// The idempotency key of each request whose outcome is unknown, by request signature.
const pendingIdempotencyKeys = new Map();

export async function signIn() {
  if (sessionStorage.getItem("key")) return;
  const { security } = await (await fetch("openapi.json")).json();
  if (security.every((scheme) => "key" in scheme)) await acquireApiKey();
}

export function hasApiKey() {
  return sessionStorage.getItem("key") !== null;
}

export function clearApiKey() {
  sessionStorage.removeItem("key");
}

export async function sendRequest(path, { query, json, form, idempotencyKey, ...request } = {}) {
  const url = `v1/${path}${query ? `?${encodeFields(query, new URLSearchParams())}` : ""}`;
  const headers = json ? { "Content-Type": "application/json" } : {};
  if (idempotencyKey) headers["Idempotency-Key"] = idempotencyKey;
  const body = json ? JSON.stringify(json) : form && encodeFields(form, new FormData());
  const fetchOptions = { method: body ? "POST" : "GET", headers, body, ...request };
  let response;
  while ((response = await fetchWithApiKey(url, fetchOptions)).status === 401) await acquireApiKey();
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw createHttpError(problem.detail ?? formatMessage("server.error", { status: response.status }), response.status);
}

export async function requestJson(path, request) {
  return (await sendRequest(path, request)).json();
}

// Repeating the request after a lost response reuses its key, so the server applies it once.
export async function requestIdempotently(path, request) {
  const describeFile = (_, value) => (value instanceof File ? [value.name, value.size, value.lastModified] : value);
  const signature = JSON.stringify([path, request], describeFile);
  // `crypto.randomUUID` is available only in secure contexts (HTTPS and loopback).
  const idempotencyKey = pendingIdempotencyKeys.get(signature) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  pendingIdempotencyKeys.set(signature, idempotencyKey);
  try {
    const result = await requestJson(path, { ...request, idempotencyKey });
    pendingIdempotencyKeys.delete(signature);
    return result;
  } catch (error) {
    if (error.status < 500) pendingIdempotencyKeys.delete(signature);
    throw error;
  }
}

// A link cannot send the Authorization header, so fetch the file and save it from a blob URL.
export async function downloadFile(path, request) {
  const response = await sendRequest(path, request);
  const fileNameMatch = response.headers.get("Content-Disposition")?.match(/filename\*=UTF-8''(.+)/);
  const fileName = decodeURIComponent(fileNameMatch?.[1] ?? path.split("/").at(-1));
  // The octet-stream type prevents the blob from being rendered as a document of this origin.
  const content = new Blob([await response.blob()], { type: "application/octet-stream" });
  const link = createElement("a", { href: URL.createObjectURL(content), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function fetchWithApiKey(url, request, key = sessionStorage.getItem("key")) {
  const headers = {
    ...request.headers,
    "Accept-Language": language,
    "Leiju-Interface": "page",
    ...(key && { Authorization: `Bearer ${key}` }),
  };
  try {
    return await fetch(url, { ...request, headers });
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw createHttpError(
      formatMessage(request.body instanceof FormData ? "server.uploadFailed" : "server.unreachable"),
      503,
    );
  }
}

function acquireApiKey() {
  pendingKeyPrompt ??= promptForApiKey().finally(() => (pendingKeyPrompt = null));
  return pendingKeyPrompt;
}

async function promptForApiKey() {
  const input = createElement("input", { type: "password", required: true, pattern: "[ -~]+" });
  const controls = createField(formatMessage("key"), input, formatMessage("key.hint"));
  const isAccepted = await showFormDialog(
    formatMessage("key.title"),
    controls,
    formatMessage("key.submit"),
    async () => {
      const key = input.value.trim();
      if ((await fetchWithApiKey("v1/methods", {}, key)).status === 401) throw new Error(formatMessage("key.wrong"));
      sessionStorage.setItem("key", key);
    },
  );
  if (!isAccepted) throw createHttpError(formatMessage("key.title"), 401);
}

// An array value repeats its field.
function encodeFields(fields, target) {
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) target.append(name, value);
  }
  return target;
}

function createHttpError(message, status) {
  return Object.assign(new Error(message), { status });
}
