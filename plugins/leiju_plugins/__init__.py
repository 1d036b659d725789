"""The built-in methods and knowledge sources, registered by entry point like any plugin."""
