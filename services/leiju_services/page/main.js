// Entry point: the header, and the router for #/, #/new/ID, #/jobs and #/jobs/ID/CLUSTER.

import { createActionButton, dismissNotice } from "./actions.js";
import { clearApiKey, hasApiKey, signIn } from "./api.js";
import { createElement, replaceChildren } from "./common/dom.js";
import { formatMessage, language } from "./common/messages.js";
import { renderJobListView } from "./job-list.js";
import { renderJobView } from "./job.js";
import { loadMessages } from "./locale.js";
import { renderNewJobView } from "./new-job.js";

const main = document.querySelector("main");
let routeController = new AbortController();

async function renderRoute() {
  routeController.abort();
  const { signal } = (routeController = new AbortController());
  const [, section, jobId, clusterId] = location.hash.split("/");
  const view = createElement("div.view");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  dismissNotice();
  replaceChildren(main, view);
  try {
    await signIn().finally(() => renderHeader(section));
    if (section !== "jobs") await renderNewJobView(view, signal, jobId);
    else if (jobId) await renderJobView(view, signal, jobId, clusterId);
    else await renderJobListView(view, signal);
  } catch (error) {
    const errorElement = createElement("p.failure", { role: "alert" }, error.message);
    replaceChildren(
      view,
      createElement(
        "section.card.stack.slim",
        {},
        errorElement,
        createElement("p", {}, createActionButton(formatMessage("retry"), renderRoute)),
      ),
    );
  }
}

function renderHeader(section) {
  const createLink = (href, label, isCurrent) =>
    createElement("a", { href, "aria-current": isCurrent ? "page" : null }, label);
  const [otherLanguage, otherLanguageName] = language === "zh" ? ["en", "English"] : ["zh", "中文"];
  const switchLanguage = async () => {
    await loadMessages(otherLanguage);
    main.focus();
    renderRoute();
  };
  const signOut = () => {
    clearApiKey();
    location.reload();
  };
  replaceChildren(
    document.querySelector("header"),
    createElement(
      "span.brand",
      {},
      createElement("img", { src: "page/icon.svg", alt: "" }),
      createElement("span", {}, "类聚 Leiju"),
    ),
    createElement(
      "nav",
      {},
      createLink("#/", formatMessage("new"), section !== "jobs"),
      createLink("#/jobs", formatMessage("jobs"), section === "jobs"),
    ),
    createActionButton(otherLanguageName, switchLanguage, { className: "plain", lang: otherLanguage }),
    hasApiKey() && createActionButton(formatMessage("signOut"), signOut, { className: "plain" }),
  );
}

addEventListener("hashchange", () => {
  main.focus({ preventScroll: true });
  renderRoute();
});
// By default, the browser navigates to a file that is dropped outside the drop zone.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}
await loadMessages();
renderRoute();
