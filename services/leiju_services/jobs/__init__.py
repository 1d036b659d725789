"""Job persistence, dispatch and execution."""
