"""The command line, the gateway, its workers and its client."""
