"""Read, edit and reuse the results of finished jobs."""
