"""Text normalization, term matching and tokenization."""
