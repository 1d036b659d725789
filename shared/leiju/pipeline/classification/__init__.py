"""Classify texts into categories that are known by their names, by labelled rows, or by both."""
