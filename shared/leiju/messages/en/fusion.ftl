fusion-summary-help = Words, characters and any knowledge given, weighed by the data. The default.
