corpus-bibtex = This is BibTeX. Export the references as RIS, RefWorks or EndNote.
corpus-read-references = Read { $count } reference(s) in the { $format } format.
corpus-read-chat = Read { $count } chat messages, with their time and sender as columns.
corpus-skipped-preamble = Skipped { $count } line(s) above the first message.
corpus-skipped-stray-cell = Skipped the stray cell { $cell }, which is outside the table.
corpus-no-header = No header was found, so the first row, { $row }, is a record.
corpus-skipped-title-rows = Skipped { $count } row(s) above the header, starting with { $row }.
corpus-guessed-header = Took { $row } for the header. If it is a record, add one.
corpus-skipped-repeated-header = Skipped { $count } repeat(s) of the header.
corpus-skipped-units = Skipped the row of units { $row }.
corpus-skipped-totals = Skipped the row of totals { $row }.
corpus-short-rows = { $count } record(s), first record { $first }, have fewer than { $width } cells, and the rest were left empty. If a text holds a line break, put it in quotes.
corpus-damaged-gzip = The gzip file is damaged or cut off. Download it again.
corpus-tar-archive = This is a tar archive. Unpack it, and pass a file or the directory.
corpus-dates-not-selected = No dates are shown. To use { $columns }, name it with { SETTING("date") }.
corpus-ambiguous-date-column = Several columns hold dates: { $columns }. Name the one that dates each record with { SETTING("date") }.
corpus-dates-not-shown = No dates are shown. { $cause }
corpus-date-column = First and last dates are from the column { $column }.
corpus-date-advice = Write the dates like 2025-03-14.
corpus-ambiguous-dates = The column { $column } has dates such as { $example }, whose year, month and day cannot be determined. { corpus-date-advice }
corpus-no-dates = The column { $column } holds no dates. { corpus-date-advice }
corpus-split-lines = Split each line into columns at { $separator }.
corpus-unclosed-quote = Line { $line } ({ $text }) has a quote that is not closed, so the end of the record is ambiguous. Close it, or write a quote inside a text as "".
corpus-stray-quotes = Stray quotes were kept as text, and each line read as one record: line { $lines }.
corpus-multiline-record = Lines { $first } to { $last } are in quotes and were read as one record. If they are separate records, remove the quotes.
corpus-no-documents = The directory contains no .txt, .md, .docx or .pdf file{ $count ->
        [0] { "" }
       *[other] , only { $names }
    }. To read a table, pass its path.
corpus-skipped-files = Skipped what is not a text file: { $names }.
corpus-read-per-line = Read each line as a record.{ $interface ->
        [cli] { " " }For one record per file, pass --per-file.
        [python] { " " }For one record per file, pass `per_line=False`.
       *[other] { "" }
    }
corpus-read-per-file = Read each file as a record.{ $interface ->
        [cli] { " " }For one record per line, pass --per-line.
        [python] { " " }For one record per line, pass `per_line=True`.
       *[other] { "" }
    }
corpus-skipped-unreadable = Skipped what is unreadable: { $names }. { $reason }
corpus-no-sheets = This is not a workbook, so it has no sheets. Omit { SETTING("sheet") }.
corpus-empty-file = The file holds no records. Pass one with a text on each row.
corpus-per-line-needs-directory = { $interface ->
        [cli] --per-line and --per-file apply only to a directory. Omit the flag.
       *[other] `per_line` applies only to a directory. Omit it.
    }
corpus-needs-frame = `text_columns` needs a DataFrame, but `texts` is a { $type }.
corpus-needs-values = `{ $argument }` takes a value for each text, such as frame["date"], not a name, a mapping or a table.
corpus-value-count = `{ $argument }` has { $count } values for { $expected } texts. Give one for each.
corpus-inline-labels = Moved each line's label, such as { $example }, to the column 'label'.
corpus-invalid-json-line = Line { $line } ({ $text }) is neither JSON nor one Python literal ({ $reason }). Write the records with `json.dumps`.
corpus-read-json-documents = Read the records of { $count } consecutive JSON documents.
corpus-invalid-json = Line { $line }, column { $column } is not valid JSON ({ $reason }, near { $text }). Correct it there or just before, or export the file again.
corpus-deep-json = The JSON is nested too deeply. Pass a flat list of records.
corpus-ambiguous-json-list = The JSON contains several lists: { $keys }. Save the one with the texts separately.
corpus-read-json-list = Read the list under { $key }.
corpus-yaml-alias = YAML aliases (*name) are not supported. Write the values out.
corpus-invalid-yaml = This is not valid JSON or YAML{ $line ->
        [0] { "" }
       *[other] { " " }near line { $line }
    }: { $reason }.
corpus-malformed-yaml = it is malformed or nested too deeply
corpus-deep-lists = The lists are nested over { $depth } levels deep.
corpus-markup = This is HTML, XML or RTF, regardless of its file name, and not a table of records. Open it in Excel or Word, and save it as xlsx, CSV or plain text.
corpus-damaged-markup = The HTML or XML is damaged. Open it in Excel, and save it as xlsx.
corpus-list-format = Expected a name and its words on each line, as in 物流: 快递, 配送.
corpus-list-without-name = { $word } has no name before it. { corpus-list-format }
corpus-json-list-format = { corpus-list-format } As JSON, write { "{" }"物流": ["快递", "配送"]{ "}" }.
corpus-undefined-category = The category { $number } of { $word } is not defined.
corpus-ambiguous-lists = Blank cells within rows leave it unclear whether each row or each column is a list. Put a name and then its words on each row, without gaps, or add the headings 名称 and 关键词.
corpus-index-mismatch = The index of `{ $argument }` does not have exactly one entry for each label in the index of the texts. Take both from one DataFrame, or pass `.to_numpy()` to match by position.
corpus-parquet-missing = Parquet needs the extra "parquet": pip install ".[parquet]"
corpus-damaged-parquet = The Parquet file is damaged or encrypted. Export it again.
corpus-scanned-pdf = The PDF has no text layer, as in a scan. Apply OCR to it first.
corpus-read-paragraphs = Read each paragraph as a record.{ $interface ->
        [page] { "" }
       *[other] { " " }For one record per document, pass a directory.
    }
corpus-skipped-pages = Skipped { $count } page(s) without a text layer.
corpus-encrypted-pdf = The PDF is encrypted. Save a copy with no password.
corpus-damaged-pdf = The PDF is damaged or too complex ({ $reason }). Save it as plain text.
corpus-unnamed-columns = The header has { $names } names, but every record has { $width } cells. The { $count } unnamed column(s) were taken to come { $index ->
        [0] first
       *[other] after { $column }
    }.
corpus-appended-export = Records { $first }–{ $last } all have { $count } cells, starting with { $text }, but the table has { $width } columns. If they were appended from another export, save them as a separate file with a header. Otherwise put quotes around texts that contain { $delimiter }.
corpus-long-row = Record { $row } ({ $text }) has { $count } cells, but the table has { $width } columns.{ $others ->
        [0] { "" }
       *[other] { " " }{ $others } later record(s) are too long as well.
    } Put quotes around texts that contain { $delimiter }, or give every column a name.
corpus-extra-cells = { $count } record(s), first record { $first }, have extra cells, which were read as part of the last column.
corpus-unknown-sheet = There is no sheet { $name }. Choose from { $names }.
corpus-largest-sheet = { $selection } To read another, save it as a file of its own.
corpus-default-sheets = { $selection } To choose sheets, { $interface ->
        [cli] pass --sheet NAME
       *[other] use { SETTING("sheet") }
    }.
corpus-read-sheets = { $count ->
        [1] Read the sheet { $names }, which holds the most text
       *[other] Read the sheets { $names }, which have the same header
    }{ $skipped ->
        [0] { "" }
       *[other] , and not { $others }
    }.
corpus-unreadable-path = { $reason }. Check the path and its permissions.
corpus-not-text = This is not a text file in Unicode, GBK or Big5, or it is damaged or mixes encodings. Unpack it if it is compressed, or save it as UTF-8 text, CSV or xlsx.
corpus-damaged-text = The text is damaged or cut off at byte { $offset }. Save it again as UTF-8.
corpus-no-text-column = No column looks like text. { corpus-choose-text-column }
corpus-ambiguous-text-column = Both { $first } and { $second } hold text. { corpus-choose-text-column }
corpus-missing-text-column = The input lacks the run's text column { $missing }. { corpus-choose-text-column }
corpus-choose-text-column = { $interface ->
        [page] Tick one or more text columns
       *[other] Name one or more with { SETTING("text") }
    }, from { $columns }.
corpus-text-argument = { $interface ->
        [cli] pass { $flags }
        [python] pass text_columns={ $literal }
        [page] tick { $names }
       *[other] set `text` to { $names }
    }
corpus-joined-columns = Joined { $columns }. For one alone, { $remedy }.
corpus-other-text-column = { $column } holds text too. To add it, { $remedy }.
corpus-not-a-list = Expected a list of texts, but got a { $type }. Pass a list of strings or one column of a table, such as frame["text"].
corpus-not-a-string = Text { $row } is a { $type }, not a string. Pass one string for each text.
corpus-unknown-column = There is no column { $name }. Choose from { $columns }.
corpus-unknown-value = No record has { $values } in { $column }. Choose from { $choices }.
corpus-no-matching-record = No record that meets the earlier conditions has { $values } in { $column }. Choose from { $choices }.
corpus-read-word-tables = Read the tables of the Word document, and not its other text.
corpus-damaged-docx = This is not a docx document, or it is damaged. Open it in Word and save it as docx.
corpus-encrypted-workbook = This Office file is encrypted, damaged, or not a workbook. Open it in the program that made it, and save the texts with no password as xlsx, docx or CSV.
corpus-damaged-workbook = This is not an Excel workbook, or it is damaged. Open it in the program that made it, and save the texts as xlsx, CSV or plain text.
corpus-zip-archive = This is a zip archive, or a document that is neither xlsx nor docx. Unpack it, or save the texts as xlsx, CSV or plain text.
corpus-the-input = The input
corpus-record-number = Record { $row }
