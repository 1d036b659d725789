"""Built-in knowledge sources."""
