// The view of a succeeded job: the cluster tree beside the selected cluster.

import { createActionButton, showNotice } from "./actions.js";
import { requestJson } from "./api.js";
import { showAppendDialog } from "./append.js";
import { showAssignDialog } from "./assign.js";
import { createClusterDetails } from "./cluster.js";
import { createElement, replaceChildren } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { showDownloadDialog, showReport } from "./downloads.js";
import { createUndoButton, describeLastEdit } from "./edits.js";
import { formatJobDetails, getJobName, renameJob } from "./job-labels.js";
import { createOverview, createRefitOffer } from "./overview.js";
import { createRowList } from "./rows.js";
import { showShareDialog } from "./share.js";
import { ALL_ROWS_ID, UNASSIGNED_ID, createClusterTree } from "./tree.js";

const NO_ROW_FILTER = { tag: "", row: [] };
// By job id, so that a search persists when the language changes or the user returns.
const queriesByJobId = new Map();

export async function renderResultView(view, signal, job, requestedId) {
  const [initialSummary, methods] = await Promise.all(
    [`jobs/${job.id}/clusters`, "methods"].map((path) => requestJson(path, { signal })),
  );
  const titleBar = createElement("div.title");
  const overview = createElement("div.stack");
  const tree = createElement("nav.card.tree", { "aria-label": formatMessage("clusters") });
  const refitSlot = createElement("div");
  const details = createElement("div.stack");
  const panel = createElement("section.card.stack.panel");
  let clustersById, clustersByParentId, rowList;
  if (!queriesByJobId.has(job.id)) queriesByJobId.set(job.id, { ...NO_ROW_FILTER, search: "", order: "lowest" });
  // The state and operations that this view's components share.
  const run = {
    job,
    signal,
    path: `jobs/${job.id}`,
    // Start collapsed, so that the whole first level is visible, unless the URL selects a subcluster.
    isExpanded: Boolean(requestedId?.includes(".")),
    areEmptyClustersShown: false,
    canRefit: !methods.find(({ name }) => name === job.method)?.selective,
    lastMoveTargetId: null,
    query: Object.assign(queriesByJobId.get(job.id), { offset: 0 }, requestedId !== ALL_ROWS_ID && NO_ROW_FILTER),
    findCluster: (id) => clustersById.get(id),
    listChildren: (id) => clustersByParentId.get(id) ?? [],
    renderTree: () => replaceChildren(tree, createClusterTree(run)),

    selectCluster(id, filter = NO_ROW_FILTER) {
      Object.assign(run.query, filter, { offset: 0 });
      run.isExpanded = id !== run.selectedId || id.includes(".") || !run.isExpanded;
      renderSummary(id);
      renderRowList();
      tree.querySelector("[aria-current]").focus({ preventScroll: true });
      const { top: offset } = panel.getBoundingClientRect();
      if (offset < 0 || offset > innerHeight / 2) panel.scrollIntoView();
    },

    /** List the rows of a `tag`, or those with the numbers in `row`. */
    filterRows(filter) {
      run.selectCluster(ALL_ROWS_ID, { ...NO_ROW_FILTER, search: "", ...filter });
    },

    /** Show a new revision. If the user is working in the row list, it keeps its position and the focus. */
    updateSummary(summary, message, noticeOptions) {
      if (signal.aborted) return;
      const { selectedId } = run;
      const isListFocused = rowList.element.contains(document.activeElement);
      const listTop = rowList.element.getBoundingClientRect().top;
      setSummary(summary);
      run.isExpanded = true;
      renderSummary(selectedId);
      if (run.selectedId === selectedId) rowList.reload();
      else renderRowList();
      if (isListFocused && run.selectedId === selectedId)
        scrollBy(0, rowList.element.getBoundingClientRect().top - listTop);
      else details.querySelector("h2").focus({ preventScroll: true });
      showNotice(message, noticeOptions);
    },
  };

  function setSummary(summary) {
    run.summary = summary;
    clustersById = new Map(summary.clusters.map((cluster) => [cluster.id, cluster]));
    clustersByParentId = Map.groupBy(summary.clusters, (cluster) => cluster.parent);
  }

  function renderTitleBar() {
    document.title = `${getJobName(job)} · Leiju`;
    replaceChildren(titleBar, createHeading(run, renderTitleBar), createToolbar(run));
  }

  function renderSummary(id) {
    run.selectedId = resolveClusterId(run, id);
    history.replaceState(null, "", `#/${run.path}/${run.selectedId}`);
    renderTitleBar();
    replaceChildren(overview, createOverview(run));
    run.renderTree();
    replaceChildren(refitSlot, createRefitOffer(run));
    replaceChildren(details, createClusterDetails(run));
  }

  function renderRowList() {
    rowList = createRowList(run);
    replaceChildren(panel, details, rowList.element);
  }

  setSummary(initialSummary);
  renderSummary(requestedId);
  renderRowList();
  const sidebar = createElement("div.sidebar", {}, refitSlot, tree);
  replaceChildren(view, titleBar, overview, createElement("div.panes", {}, sidebar, panel));
}

// An edit may remove cluster `id`. Fall back to its nearest ancestor, and then to the first cluster with rows.
function resolveClusterId(run, id = "") {
  if (id === ALL_ROWS_ID || (id === UNASSIGNED_ID && run.summary.unassigned) || run.findCluster(id)) return id;
  if (id.includes(".")) return resolveClusterId(run, id.slice(0, id.lastIndexOf(".")));
  return run.summary.clusters.find(({ size }) => size)?.id ?? ALL_ROWS_ID;
}

function createHeading(run, onRename) {
  const { job } = run;
  const clusterCountText = formatMessage("clusters.count", { count: run.listChildren(null).length });
  const rename = async () => (await renameJob(job)) && onRename();
  return createElement(
    "div",
    {},
    createElement(
      "div.job-name",
      {},
      createElement("h1", {}, getJobName(job)),
      createActionButton(formatMessage("job.rename"), rename, { className: "link" }),
      job.base_job
        ? createElement("a", { href: `#/jobs/${job.base_job}` }, formatMessage("job.base"))
        : createElement("a", { href: `#/new/${job.id}` }, formatMessage("job.rerun")),
    ),
    createElement("p.muted", {}, `${clusterCountText} · ${formatJobDetails(job)}`),
  );
}

function createToolbar(run) {
  const { edits } = run.summary;
  return createElement(
    "div.buttons",
    {},
    createUndoButton(run, { disabled: !edits.length, title: describeLastEdit(edits) }),
    createActionButton(formatMessage("append"), () => showAppendDialog(run)),
    createActionButton(formatMessage("assign"), () => showAssignDialog(run)),
    createActionButton(formatMessage("report"), () => showReport(run)),
    createActionButton(formatMessage("share"), () => showShareDialog(run)),
    createActionButton(formatMessage("download"), () => showDownloadDialog(run), { className: "primary" }),
  );
}
