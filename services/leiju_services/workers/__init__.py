"""Workers, and the Redis leases and Celery queues that distribute their tasks."""
