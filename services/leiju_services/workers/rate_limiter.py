"""A rate limiter that all workers share."""

from redis import Redis

from leiju_services.workers.connection import translate_redis_errors

_RESERVE_SCRIPT = """
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local slot = math.max(now, tonumber(redis.call('GET', KEYS[1])) or 0)
local next_slot = slot + tonumber(ARGV[1])
local ttl_milliseconds = math.ceil((next_slot - now) / 1000) + 1
redis.call('SET', KEYS[1], string.format('%.0f', next_slot), 'PX', ttl_milliseconds)
return slot - now
"""


class RedisRateLimiter:
    """A `RateLimiter` that stores the time of each service's next available slot in Redis."""

    def __init__(self, redis: Redis) -> None:
        self._reserve_script = redis.register_script(_RESERVE_SCRIPT)

    def reserve_slot(self, service: str, interval_seconds: float) -> float:
        with translate_redis_errors():
            wait_microseconds = self._reserve_script(
                [f"leiju:rate_limit:{service}"], [round(interval_seconds * 1e6)]
            )
        return int(wait_microseconds) / 1e6
