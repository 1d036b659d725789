// The view of one job: its progress, then its result or error.

import { createActionButton, sleepSeconds } from "./actions.js";
import { requestJson } from "./api.js";
import { createElement, replaceChildren } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { addJobSetup, formatJobDetails, getJobName } from "./job-labels.js";
import { isTerminal } from "./job-list.js";
import { renderResultView } from "./result.js";
import { returnToFormIfRejected } from "./submission.js";

const STAGES = ["preprocess", "resolve", "represent", "cluster"];

export async function renderJobView(view, signal, jobId, clusterId) {
  const job = await addJobSetup(await requestJson(`jobs/${encodeURIComponent(jobId)}`, { signal }), signal);
  document.title = `${getJobName(job)} · Leiju`;
  const card = createElement("section.card.stack.slim");
  const title = createElement(
    "div",
    {},
    createElement("h1", {}, getJobName(job)),
    createElement("p.muted", {}, formatJobDetails(job)),
  );
  replaceChildren(view, job.state !== "succeeded" && card);
  if (!isTerminal(job)) Object.assign(job, await pollJob(job, card, title, signal));
  if (job.state === "succeeded") return renderResultView(view, signal, job, clusterId);
  if (await returnToFormIfRejected(job)) return;
  const state = createElement("p", { role: "status" }, formatMessage(`ended.${job.state}`));
  const link = job.base_job
    ? createElement("a", { href: `#/jobs/${job.base_job}` }, formatMessage("job.base"))
    : createElement("a", { href: `#/new/${job.id}` }, formatMessage("job.editSettings"));
  replaceChildren(card, title, state, createElement("p.failure", {}, job.error), createElement("p", {}, link));
}

function describeState({ state, stage_without_worker: stage }) {
  if (!stage) return formatMessage(`state.${state}.hint`);
  return formatMessage("state.blocked.hint", { label: formatMessage(`stage.${stage}`), stage });
}

async function pollJob(job, card, title, signal) {
  const progress = createElement("progress", { "aria-label": formatMessage("progress") });
  const state = createElement("p", { role: "status" });
  const stageItems = STAGES.map((stage) => createElement("li", {}, formatMessage(`stage.${stage}`)));
  const cancelButton = createActionButton(formatMessage("job.cancel"), () =>
    requestJson(`jobs/${job.id}/cancel`, { method: "POST" }),
  );
  replaceChildren(
    card,
    title,
    state,
    progress,
    createElement("ol.stages", {}, stageItems),
    createElement("p", {}, cancelButton),
  );
  let isServerUnavailable = false;
  for (let delaySeconds = 0.1; !isTerminal(job); delaySeconds = Math.min(delaySeconds * 1.3, 1)) {
    const statusText = isServerUnavailable ? formatMessage("server.retrying") : describeState(job);
    state.classList.toggle("note", Boolean(job.stage_without_worker));
    if (state.textContent !== statusText) state.textContent = statusText;
    if (job.state === "running") progress.value = job.progress;
    stageItems.forEach((item, index) => (item.ariaCurrent = STAGES[index] === job.stage ? "step" : null));
    await sleepSeconds(delaySeconds);
    try {
      [job, isServerUnavailable] = [await requestJson(`jobs/${job.id}`, { signal }), false];
    } catch (error) {
      // A job survives a gateway restart, so keep polling after a 5xx status or a connection error.
      if (!(isServerUnavailable = error.status >= 500)) throw error;
    }
  }
  return job;
}
