"""Remove what platforms, crawlers and other tools add to a text, and detect non-answers."""
