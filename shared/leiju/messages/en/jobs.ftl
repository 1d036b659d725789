jobs-unsafe-file-name = The server listed a file outside the run directory.
jobs-cli-upload-not-a-file = { $path } is not a file, and only a file can be uploaded. For a directory, ask the operator for `leiju serve --offer { $kind }:NAME=DIRECTORY` and pass that name.
jobs-edited-while-reading = The job was edited while its rows were read. Read them again.
jobs-invalid-setting-value = A setting has invalid Unicode or is nested too deeply.
jobs-media-type = Send application/json, or a file as multipart/form-data.
jobs-one-file = Send one file, in the field `file`. With curl: -F file=@PATH.
jobs-texts-not-a-list = `texts` must be a list of strings: { "{" }"texts": ["...", "..."]{ "}" }.
jobs-invalid-json = The body is not valid JSON: { $cause }
jobs-body-not-an-object = The body must be a JSON object, in braces: { "{" }"name": "value"{ "}" }.
jobs-invalid-condition = Bad value { $value } for where. Write it as COLUMN=VALUE.
jobs-attempts-exhausted = The job failed after { $count } attempts. Each time its worker died, ran out of memory or time, or could not reach the store or a source. Try a smaller input, or ask the operator to look for this job's id in the logs.
jobs-outage = The job failed after { $count } attempts. { $cause }
jobs-internal-error = The job met an internal error ({ $type }). Ask the operator to look for this job's id in the logs.
jobs-unknown-settings = The job has the unknown settings { $names }. Upgrade Leiju.
jobs-not-found = There is no job { $id }. It may have been deleted.
jobs-no-file = The job has no such file. Files: { $names }.
jobs-revision-expired = Revision { $revision } is no longer kept. Request the current one.
jobs-no-revision = The job has no revision { $revision }.
jobs-queue-full = The queue is full, with { $count } unfinished jobs. Try again later.
jobs-no-texts = There are no texts to cluster.
jobs-resubmit = Submit it again.
jobs-wait = Wait for it.
jobs-no-result = The job has no result: its state is { $state }. { $advice }
jobs-already-ended = The job has { $state } already. Delete it to remove it.
jobs-key-reused = This Idempotency-Key was used for another request. Send a new one.
jobs-key-deleted = The job of this Idempotency-Key was deleted. Send a new key to run it again.
