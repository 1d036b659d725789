metaphor-variant-help = Follow the paper, or keep its idea and aim at better clusters.
metaphor-expand-help = Turn it off to see what the expansion contributes.
metaphor-additions-help = Related wiki pages to add for each sense; in the published variant without a wiki, thesaurus words.
metaphor-algorithm-help = The paper's bisecting k-means, or the plain one it compares.
metaphor-summary-help = Resolves ambiguous words in short texts through the thesaurus or a wiki, and expands them.
metaphor-no-source = The method metaphor-expansion has no source of senses. Leave { SETTING("thesaurus") } on, or give { SETTING("wiki") }.
