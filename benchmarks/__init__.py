"""Measurements of quality, time and memory. Run each as `python -m benchmarks.NAME`."""
