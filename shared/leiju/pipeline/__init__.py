"""The four stages: preprocess, resolve, represent and cluster."""
