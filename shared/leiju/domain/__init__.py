"""Settings, clusters, assignments and stored runs, as immutable data."""
