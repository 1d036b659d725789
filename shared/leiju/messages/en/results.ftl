results-no-page-file = The web page has no file { $name }.
results-json-required = Send the body as application/json.
results-no-tag = The job has no tag named { $name }.
results-no-row = The job has no row { $row }. See the column “row” of assignments.csv.
results-stale-revision = The job is at revision { $current }, not { $expected }. Read it again, then repeat the edit if it still applies.
results-key-reused = This Idempotency-Key was used for another edit. Send a new one.
results-no-match = No row matches, so nothing was moved.
results-input-is-batch = This job stores only the batch that it appended to the job { $base }. Rerun that job, or upload all the rows.
