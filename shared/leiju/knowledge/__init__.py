"""Interfaces and views for external knowledge: ontologies, wikis, entries and encoders."""
