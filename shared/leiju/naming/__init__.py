"""Names, keywords and examples of clusters."""
