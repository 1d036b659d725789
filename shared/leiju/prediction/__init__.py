"""The statistics that summarize clusters, and predicting from them."""
