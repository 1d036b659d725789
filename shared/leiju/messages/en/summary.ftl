summary-id = Id
summary-name = Name
summary-weight = Weight
summary-senders = Senders
summary-mentions = Mentions
summary-rows = Rows
summary-share = Share
summary-complaints = Complaints
summary-praise = Praise
summary-unjudged = Unjudged
summary-first = First
summary-last = Last
summary-keywords = Keywords
summary-cli-report = Report: { $path }
summary-cli-records = { $count } records; text from { $columns }.
summary-cli-clauses = { $count } clauses. A row counts once under each theme that it mentions.
summary-cli-omitted = { $count } more clusters are in clusters.json.
summary-cli-unassigned = { $count } unassigned: { $reason }.
summary-cli-tag = Tag { $name }: { $count } of { $total } rows, in tags.csv.
summary-cli-batches = Batch { $batch } ({ $count } rows), compared with batch { $baseline } ({ $total } rows):
summary-cli-change =
    { $trend ->
        [new] New
        [increasing] Increasing
       *[decreasing] Decreasing
    }: { $cluster }, { $before } → { $after } ({ $count } in this batch)
summary-cli-no-change = No cluster's share changed clearly.
