// The job list view.

import { createActionButton, sleepSeconds } from "./actions.js";
import { requestJson, sendRequest } from "./api.js";
import { createChips } from "./common/components.js";
import { createElement, replaceChildren } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { showFormDialog } from "./dialogs.js";
import { addJobSetup, formatJobDetails, getJobName, listJobSettings, renameJob } from "./job-labels.js";

const PAGE_SIZE = 20;

export function isTerminal(job) {
  return !["queued", "running"].includes(job.state);
}

export async function renderJobListView(view, signal) {
  const list = createElement("ul.jobs");
  const stateUpdaters = new Map();
  const moreButton = createActionButton(formatMessage("jobs.more"), () => loadPage({ before: nextCursor }));
  let nextCursor;

  async function loadPage(query) {
    const page = await requestJson("jobs", { query: { ...query, limit: PAGE_SIZE }, signal });
    // A job whose setup cannot be read, such as one from a later release, must still be listed.
    const addSetupOrDefaults = (job) => addJobSetup(job, signal).catch(() => ({ ...job, settings: {}, knowledge: {} }));
    const jobs = await Promise.all(page.jobs.map(addSetupOrDefaults));
    list.append(...jobs.map((job) => createJobItem(job, stateUpdaters)));
    nextCursor = page.next;
    moreButton.hidden = !nextCursor;
  }

  await loadPage({});
  document.title = `${formatMessage("jobs")} · Leiju`;
  view.classList.add("medium");
  const body = list.children.length ? list : createElement("p.muted", {}, formatMessage("jobs.none"));
  replaceChildren(
    view,
    createElement("h1", {}, formatMessage("jobs")),
    createElement("section.card", {}, body),
    createElement("p", {}, moreButton),
  );
  while (stateUpdaters.size && !signal.aborted) {
    await sleepSeconds(2);
    const page = await requestJson("jobs", { signal }).catch(() => null);
    for (const job of page?.jobs ?? []) stateUpdaters.get(job.id)?.(job);
  }
}

// Until `job` is terminal, `stateUpdaters` maps its id to the function that updates its badge.
function createJobItem(job, stateUpdaters) {
  const badge = createElement("span");
  const description = createElement("div");
  const updateState = (latestJob) => {
    badge.className = `state ${latestJob.state}`;
    badge.textContent = formatMessage(latestJob.stage_without_worker ? "state.blocked" : `state.${latestJob.state}`);
    if (isTerminal(latestJob)) stateUpdaters.delete(job.id);
    else stateUpdaters.set(job.id, updateState);
  };
  const renderDescription = () =>
    replaceChildren(
      description,
      createElement("a", { href: `#/jobs/${job.id}` }, getJobName(job)),
      badge,
      createElement("small", {}, formatJobDetails(job)),
      createChips(listJobSettings(job)),
    );
  const rename = async () => (await renameJob(job)) && renderDescription();
  const deleteJob = async () => {
    const question = createElement("p", {}, formatMessage("delete.question", { name: getJobName(job) }));
    const sendDeletion = () => sendRequest(`jobs/${job.id}`, { method: "DELETE" });
    if (!(await showFormDialog(formatMessage("delete"), question, formatMessage("delete"), sendDeletion))) return;
    stateUpdaters.delete(job.id);
    element.remove();
  };
  const buttons = createElement(
    "div.buttons",
    {},
    createActionButton(formatMessage("rename"), rename, { className: "link" }),
    createActionButton(formatMessage("delete"), deleteJob, { className: "link" }),
  );
  const element = createElement("li", {}, description, buttons);
  renderDescription();
  updateState(job);
  return element;
}
