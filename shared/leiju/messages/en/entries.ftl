entries-method-summary-help = Groups terms by their encyclopedia entries, and drafts an ontology.
entries-source-needed = The method { METHOD($method) } needs { SETTING("entries") } or { SETTING("wiki") }, and uses no other knowledge.
entries-seeds-with-classes = Give either seeds or a column of classes, not both.
entries-no-known-class = The column { $column } gives no class to a term that has an entry. Fill some of it in, or leave the option out.
entries-too-many-classes = The column { $column } names { $count } classes, but there may be only { $limit } clusters. Ask for more, or merge some classes.
entries-conflicting-classes = More than one class was given to { $terms }; one was kept.
entries-unused-classes = No term with an entry is in the given class(es) { $names }.
entries-variant-help = `published` follows the paper; `improved` scores better.
entries-classes-help = An input column in which some of the terms are given their class.
entries-top-words-help = How many of an entry's words count.
entries-min-entropy-help = A word's left and right entropy must be above this, in nats.
entries-shrinkage-help = The pooled covariance counts as this many terms of each class.
entries-relations-help = Candidate relations for each term.
entries-output-files = draft.ttl holds the ontology, relations.csv { $relations } candidate relation(s), and between.csv { $terms } term(s) between two classes.
entries-none-found = None of the texts has an entry. Each must be a term that the source lists: name the column of terms with { SETTING("text") }, or check the source.
entries-missing = No entry for { $count } term(s): { $terms }.
entries-senses-chosen = Chose a sense for { $terms }. See entry_title.
entries-not-scraped = Entries are not scraped from web pages. Give a file or a directory, or write mediawiki: before the address of a wiki's api.php.
entries-source-help = Terms' encyclopedia entries: a file, a directory, mediawiki:URL or baidu:.
entries-cli-baidu-address = Write baidu: with nothing after it. The key goes in LEIJU_BAIDU_KEY.
entries-cli-baidu-key = Set LEIJU_BAIDU_KEY to your Qianfan API key, with nothing else in it.
entries-check-baidu-key =
    { $interface ->
        [page] Ask the operator to check this source.
       *[other] Check LEIJU_BAIDU_KEY and the account's quota.
    }
entries-empty-directory = The directory holds no .txt, .md or .html file. To read an export, name its file.
entries-no-text = { $path }: No entry there has any text. Fill in the column of texts, or save the Baike pages again, with their bodies and not as captchas.
entries-entry-subject = The entry { $title }
entries-unclear-columns = { $path }: It is not clear which columns hold the terms and their entries, among { $columns }. Name them term and text.
entries-invalid-address = The address of a live source must look like https://HOST/PATH, with no password and nothing after a question mark.
entries-refused = { $host } refused the request ({ $reason }). { $remedy }
entries-check-address = Check the address.
entries-unknown-reply = a reply of an unknown shape
entries-unavailable = { $host } is unavailable ({ $reason }). Run it again later; what has been fetched is kept.
entries-invalid-rate =
    { $interface ->
        [page] Ask the operator to check this source.
       *[other] LEIJU_ENTRIES_PER_MINUTE must be a number of requests, 1 or more.
    }
entries-cli-contact-needed = A wiki's operators must be able to reach whoever sends requests. Set LEIJU_CONTACT to your e-mail address, or to a URL that starts with https://.
entries-endless-reply = its reply never ends
entries-no-api-reply = HTTP { $status }, and no API reply
entries-check-wiki-address =
    { $interface ->
        [page] Ask the operator to check this source.
       *[other] Give the full address of the wiki's api.php, and check LEIJU_CONTACT.
    }
entries-wiki-login = The wiki must be readable without logging in.
entries-install-extracts =
    { $interface ->
        [page] Ask the operator to check this source.
       *[other] Install its TextExtracts extension, or import a dump with `leiju wiki`.
    }
entries-no-plain-text = it gives no plain text
entries-cache-unwritable =
    { $interface ->
        [page] Ask the operator to check this source.
       *[other] A live source needs to write to { $path } ({ $reason }). Set LEIJU_CACHE_DIR to a writable directory.
    }
