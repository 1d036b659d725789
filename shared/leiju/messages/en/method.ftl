method-fusion = Fusion
method-ontology-layered = Ontology layers
method-metaphor-expansion = Word-sense expansion
method-entry-discriminant = Terms by their entries
method-same-issue = Same issue
