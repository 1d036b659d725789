"""Built-in clustering methods."""
