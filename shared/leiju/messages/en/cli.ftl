cli-methods-needs = Needs { SETTING($kind) }.
cli-word-list-help = One per line.
cli-named-lists-help = Each line is NAME: WORD, WORD
cli-default-help = Default: { $value }.
cli-see-methods-help = See `leiju methods`.
cli-heading = { $text }:
cli-cluster-summary-help = Group a file's texts into named clusters.
cli-assign-summary-help = Assign texts to a run's clusters.
cli-edit-summary-help = Rename, merge, split, move, describe or undo.
cli-export-summary-help = Write a run as an Excel workbook.
cli-why-summary-help = Explain a row's assignment.
cli-evaluate-summary-help = Score a run against known classes.
cli-methods-summary-help = List the methods and their options.
cli-serve-summary-help = Serve the REST API.
cli-worker-summary-help = Run the stages of a gateway's jobs.
cli-app-help = Leiju (类聚) groups Chinese texts and says why.
cli-out-help = The run directory.
cli-server-help = Run on this gateway.
cli-force-run-help = Replace an existing run.
cli-cluster-help = Group the texts of INPUT into named clusters.

    INPUT is a txt, CSV, Excel, JSON, Parquet, Word, PDF or RIS file, which may be gzipped; a directory of documents; or - for standard input.
cli-text-help = The text column; repeat to join.
cli-where-help = Select rows.
cli-sheet-help = A sheet to read; repeat for more.
cli-per-line-help = What a record is in a directory; detected by default.
cli-methods-json-help = Print JSON, with each options schema.
cli-methods-help = List the installed methods, and the options that `--set` takes for each.
cli-clause-help = The clause number, in a run with --unit clause.
cli-invalid-pair = { $value } is not of the form NAME=VALUE.
cli-standard-input = standard input
cli-evaluate-label-help = The column of known classes.
cli-evaluate-level-help = Score this tree level, not the leaves.
cli-json-help = Print JSON.
cli-evaluate-help = Score RUN against a column of its input. All metrics except entropy are best at 1.
cli-evaluate-leaves = These are the leaves of a tree. For its first level, add --level 1.
cli-export-out-help = Or FILE.html.
cli-export-share-help = Drop other columns; mask contact details.
cli-export-column-help = Share this column too.
cli-export-no-quotes-help = Share no text, and only words that five senders wrote.
cli-force-file-help = Replace an existing file.
cli-export-help = Write RUN as an Excel workbook of the clusters and every row, or as its report.

    --column and --no-quotes imply --share.
cli-exported-without-quotes = It holds no texts, and only words that five senders wrote.
cli-exported-masked = Contact details are masked. Names may remain in the texts, so read it first.
cli-exported = { $suffix ->
        [html] Report
       *[other] Workbook
    }: { $path }
cli-why-help = Explain why a row of RUN is in its cluster. ROW is its number in assignments.csv.
cli-why-moved = moved here by an edit
cli-why-text = Text
cli-why-cluster = Cluster
cli-why-unassigned = Unassigned
cli-why-score = Score
cli-why-words = Deciding words
cli-why-runner-up = Runner-up
cli-why-runner-up-words = Words for the runner-up
cli-invalid-offer = { $value } is not of the form KIND:NAME=LOCATION.
cli-serve-host-help = A non-loopback address requires LEIJU_API_KEY.
cli-serve-port-help = 0 selects a free port.
cli-serve-store-help = A directory or an s3:// URL.
cli-serve-broker-help = The Redis URL for dispatching tasks to workers.
cli-serve-offer-help = Register a knowledge source that jobs can name.
cli-serve-allow-host-help = A host name to accept in the Host header.
cli-serve-concurrency-help = Concurrent jobs, without --broker.
cli-serve-retention-help = Delete jobs this many days after they end.
cli-serve-shard-help = Characters per shard of a job.
cli-serve-max-upload-help = Maximum request size.
cli-serve-max-unpacked-help = Maximum uncompressed workbook size.
cli-serve-max-rows-help = Maximum records per job.
cli-serve-max-text-help = Maximum characters per text.
cli-serve-max-queue-help = Maximum unfinished jobs.
cli-serve-help = Serve the REST API. Without --broker, the gateway also runs the jobs.
cli-lease-help = Time without a heartbeat before a worker's task is reassigned.
cli-worker-store-help = The gateway's directory or s3:// URL.
cli-worker-broker-help = The gateway's Redis URL.
cli-worker-stage-help = A stage to run; repeatable. Default: all.
cli-worker-concurrency-help = Number of processes. Default: one per core.
cli-worker-timeout-help = The timeout for one task.
cli-worker-alive-help = Touch this file every 5 s while connected.
cli-worker-help = Run the stages of a gateway's jobs. Start more workers for more throughput.
cli-invalid-server = { $url } is no server address. Write it as http://HOST:PORT.
cli-server-unreachable = { $host } cannot be reached ({ $reason }). Check the address, and that `leiju serve` runs there.
cli-not-a-gateway = The server answered { $status }. Is it a Leiju gateway?
cli-log-line = { $level }: { $text }
cli-system-error = { $reason }
