"""What plugins may import besides `leiju` and the modules that docs/plugins.md lists."""
