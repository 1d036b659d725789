// Append the rows of a new file to this job's, as a new job.

import { runAction } from "./actions.js";
import { requestIdempotently, requestJson } from "./api.js";
import { createElement } from "./common/dom.js";
import { formatMessage } from "./common/messages.js";
import { createErrorDisplay, showDialog } from "./dialogs.js";
import { createSchemaField, listProperties } from "./fields.js";
import { buildFileFields, createFollowUpFilePicker } from "./file-picker.js";
import { MAX_TITLE_LENGTH, getJobName, saveJobTitle } from "./job-labels.js";
import { waitForUploads } from "./uploads.js";

export async function showAppendDialog(run) {
  const { limits, settings } = await requestJson("settings");
  const selection = {};
  const settingTexts = { period: run.job.settings.period };
  const [errorElement, showError] = createErrorDisplay();

  async function appendFile() {
    await waitForUploads();
    const form = { ...buildFileFields(selection), period: settingTexts.period || [] };
    const job = await requestIdempotently(`${run.path}/append`, { form });
    // The job exists now, so a title that cannot be saved must not make the request look failed.
    await saveJobTitle(job.id, buildTitle(run)).catch(() => {});
    location.hash = `#/jobs/${job.id}`;
  }

  const startButton = createElement("button.primary", { hidden: true }, formatMessage("append.start"));
  startButton.onclick = () => runAction(startButton, appendFile, showError);
  const filePicker = createFollowUpFilePicker(selection, run, limits, () => (startButton.hidden = false));
  const period = run.job.settings.by && listProperties(settings, "setting").find(({ name }) => name === "period");
  const body = createElement(
    "div.stack",
    {},
    createElement("p.muted", {}, formatMessage("append.lead")),
    filePicker.element,
    period && createElement("div.fields", {}, createSchemaField(period, settingTexts)),
    errorElement,
    createElement("div.buttons.end", {}, startButton),
  );
  showDialog(formatMessage("append"), body, "wide");
}

function buildTitle({ job, summary }) {
  const number = (summary.batch_sizes?.length ?? 1) + 1;
  const baseName = job.base_job ? getJobName(job).replace(/ · [^·]*\d[^·]*$/, "") : getJobName(job);
  const suffix = ` · ${formatMessage("append.batch", { number })}`;
  return (
    Array.from(baseName)
      .slice(0, MAX_TITLE_LENGTH - suffix.length)
      .join("") + suffix
  );
}
