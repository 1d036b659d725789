run-unknown-row = There is no row { $row }.{ $interface ->
        [page] { "" }
       *[other] { " " }See the column `row` of assignments.csv.
    }
run-choose-clause = Choose a clause of row { $row }{ $interface ->
        [page] { "" }
       *[other] { " " }with { SETTING("clause") }
    }: { $clauses }.
run-unknown-cluster = There is no cluster { $id }. Clusters: { $ids }.
run-knowledge-missing = The method { METHOD($method) } needs { SETTING($kind) }.
run-knowledge-unused = The method { METHOD($method) } does not use { SETTING($kind) }. Leave it out.
run-not-installed = There is no { $kind } named { $name }. Installed: { $names }.
run-plugin-failed = The plugin { $name } failed to load: { $reason }
run-setting-unused = The method { METHOD($method) } finds its own groups. Leave out { SETTING($name) }.
run-nothing-repeated = No text is reported more than once.
run-unknown-argument = There is no argument { $name } that takes a { $type }.
run-view-missing = This run used the view { $name }. Install the plugin that offers it.
run-read-list = Read the { $name } ({ $count }) as { $entries }.
run-knowledge-required = This run used { SETTING($kind) }. Give the same one again.
run-knowledge-extra = This run did not use { SETTING($kind) }. Leave it out.
run-knowledge-differs = { SETTING($kind) } differs from the run's: it has fingerprint { $actual }, expected { $expected }. Pass the source that the run was fitted with.
run-unknown-column = There is no column { $name }. Columns: { $columns }.
run-no-texts = There are no texts to cluster.
run-only-filler = No { $unit } says what it is about. Check the text column, or { $interface ->
        [page] set { SETTING("unit") } to “Whole rows”
        [cli] use --unit row
       *[other] use `unit="row"`
    }.
run-only-noise = No record can be clustered: the texts are non-answers, such as 无, or a platform's own wording. Check the text column.
run-only-unusable = No record can be clustered: each has { $reason }. Check the text column.
run-too-many-clusters = { $count } clusters were asked for, but the number of distinct usable texts is { $available }. Lower { SETTING("clusters") }, or give no count.
run-unknown-label-column = The run has no column { $name }. Columns: { $columns }.
run-empty-label-column = The column { $name } is empty. Name a column of known classes.
