"""Cluster names and summaries written by an LLM."""
