// Uploads in progress. An action that depends on their results waits for them.

import { formatMessage } from "./common/messages.js";

const pendingUploads = new Set();

export async function trackUpload(promise) {
  pendingUploads.add(promise);
  try {
    return await promise;
  } finally {
    pendingUploads.delete(promise);
  }
}

// Rejects if an upload fails, since the action would then run without that file.
export async function waitForUploads() {
  try {
    while (pendingUploads.size) await Promise.all(pendingUploads);
  } catch {
    throw new Error(formatMessage("upload.failed"));
  }
}
