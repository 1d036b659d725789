wiki-source-help =
    { $interface ->
        [page] An imported wiki pack.
       *[other] A pack made by `leiju wiki import`.
    }
wiki-cli-summary-help = Import a wiki as a pack, or see how it resolves a text.
wiki-cli-import-help = Convert a wiki dump, in one or more parts, to a pack. A DUMP is MediaWiki XML or JSON Lines of pages: plain, bz2 or gzip.
wiki-cli-explain-help = Show the sense selected for each name in TEXT, and the titles that it adds.
wiki-cli-imported = { $path }: { $articles } articles, { $redirects } redirects, { $disambiguation_pages } disambiguation pages, { $categories } categories, { $links } links
wiki-cli-stage = { $stage }
wiki-cli-out-help = The output directory.
wiki-cli-workers-help = By default, one for each core.
wiki-cli-partial-help = Allow parts to be missing.
wiki-cli-json-help = Print JSON.
wiki-cli-no-links = No link leads to a page of this dump, so no sense can be selected.
wiki-cli-no-senses = No name in this text was given a sense.
wiki-output-exists = { $path } exists. Choose another path, or delete it first.
wiki-empty-file = The file is empty. Download or export it again.
wiki-invalid-line = Line { $line } is not a page ({ $detail }). Pass MediaWiki XML, or one object per line, such as { "{" }"title": "苹果", "links": ["水果"]{ "}" }.
wiki-truncated-xml = The dump is truncated: it does not end with </mediawiki>. Download or export it again.
wiki-not-mediawiki = The XML is not a MediaWiki export in UTF-8. Pass Wikimedia's export of current pages, or the output of dumpBackup.php or Special:Export.
wiki-damaged-xml = The XML is damaged ({ $detail }). Download or export it again, in UTF-8, and pass each part as a separate file.
wiki-not-a-pack =
    { $path } is not a wiki pack: it has no { $name }. { $interface ->
        [page] Ask the operator.
       *[other] Create one with `leiju wiki import DUMP --out PACK`.
    }
wiki-newer-format = The pack { $path } has a newer format. Upgrade Leiju to use it.
wiki-damaged-pack = The pack { $path } is damaged ({ $detail }). Copy it or import it again.
wiki-no-articles = The dump contains no article. Pass an export of the wiki's current pages.
wiki-cli-missing-parts = Missing { $missing_count } of the { $count } parts that SHA256SUMS lists, such as { $name }. Pass every part, or add --partial to import only those given.
wiki-cli-missing-pages = No part of { $name } has the page ids { $first } to { $last }. Pass every part, or add --partial to import only those given.
wiki-unsupported-archive = Unsupported archive format. Extract it, or pass a bz2 or gz file.
wiki-truncated-archive = The compressed file is truncated. Download it again, and compare its checksum with the published one.
wiki-damaged-archive = The compressed file is damaged. Download it again, and compare its checksum with the published one.
wiki-page-too-large = A page is larger than { $megabytes } MB. Pass a dump of current pages, not one with their history.
wiki-coverage = The wiki gave senses to { $share } of the records.
wiki-unused = Too few texts share an article of the wiki, so its senses are shown but add no features.
