"""The run directory: its declared schema, its files, and reading and writing it."""
