-- Task leases. Each call is atomic, and all times are in milliseconds on the Redis clock.
--
-- A job is at one step, which has `shard_count` tasks. Only the notification that carries the
-- job's current `sequence_number` is valid. Each claim issues the next one, so a job reaches every
-- idle worker without filling a queue, and a duplicate message is ignored.

local job_key, leases_key, job_index_key = KEYS[1], KEYS[2], KEYS[3]
local action, job_id, lease_duration = ARGV[1], ARGV[2], tonumber(ARGV[3])
local arguments = cjson.decode(ARGV[4])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local MAX_BACKOFF_FACTOR = 8

local function get_field(field) return redis.call('HGET', job_key, field) end
local function get_number(field) return tonumber(get_field(field)) end
local function set_fields(...) redis.call('HSET', job_key, ...) end
local function increment_field(field) return redis.call('HINCRBY', job_key, field, 1) end

local function start_step(cursor)
  redis.call('DEL', leases_key)
  set_fields('claimed_count', 0, 'completed_count', 0, 'progress', cursor.start_progress)
  for field, value in pairs(cursor) do set_fields(field, value) end
end

local function grant_lease(shard_index)
  local lease = {token = arguments.token, expires = now + lease_duration}
  redis.call('HSET', leases_key, shard_index, cjson.encode(lease))
end

local function is_lease_holder()
  local lease = redis.call('HGET', leases_key, arguments.shard_index)
  return lease and cjson.decode(lease).token == arguments.token
end

-- Return a shard whose lease has expired, or else the first one that was never claimed.
local function find_available_shard()
  local leases = redis.call('HGETALL', leases_key)
  for i = 1, #leases, 2 do
    if cjson.decode(leases[i + 1]).expires <= now then return tonumber(leases[i]) end
  end
  local claimed_count = get_number('claimed_count')
  if claimed_count < get_number('shard_count') then return claimed_count end
end

-- A notification may be lost or only delayed, so it is resent with exponential backoff.
local function create_notification()
  if not find_available_shard() or now < get_number('resend_at') then return nil end
  local backoff_factor = math.min(2 ^ (increment_field('send_count') - 1), MAX_BACKOFF_FACTOR)
  set_fields('resend_at', now + lease_duration * backoff_factor)
  return {
    job_id = job_id,
    sequence_number = get_number('sequence_number'),
    stage = get_field('stage'),
    is_small_job = get_field('is_small_job') == '1',
  }
end

local function advance_sequence()
  increment_field('sequence_number')
  set_fields('send_count', 0, 'resend_at', 0)
  return create_notification()
end

local actions = {}

function actions.register()
  redis.call('SADD', job_index_key, job_id)
  if get_field('sequence_number') then return {} end
  -- The sequence starts at the current time, so notifications from before a data loss stay invalid.
  set_fields('sequence_number', now, 'is_small_job', arguments.is_small_job and 1 or 0)
  start_step(arguments.cursor)
  return {notification = advance_sequence()}
end

function actions.claim()
  local shard_index = get_number('sequence_number') == arguments.sequence_number
    and get_field('stage') == arguments.stage
    and find_available_shard()
  if not shard_index then return {} end
  if shard_index == get_number('claimed_count') then increment_field('claimed_count') end
  grant_lease(shard_index)
  set_fields('started', 1)
  return {
    step_index = get_number('step'),
    shard_index = shard_index,
    notification = advance_sequence(),
  }
end

function actions.renew()
  if not is_lease_holder() then return {} end
  grant_lease(arguments.shard_index)
  return {renewed = true}
end

function actions.complete()
  if not is_lease_holder() then return {} end
  redis.call('HDEL', leases_key, arguments.shard_index)
  local fraction = increment_field('completed_count') / get_number('shard_count')
  local start_progress = get_number('start_progress')
  set_fields('progress', start_progress + fraction * (get_number('end_progress') - start_progress))
  if fraction < 1 and not arguments.restart then return {} end
  start_step(arguments.cursor)
  return {notification = advance_sequence()}
end

function actions.recover()
  if get_field('sequence_number') then return {notification = create_notification()} end
  return actions.remove()
end

function actions.remove()
  redis.call('DEL', job_key, leases_key)
  redis.call('SREM', job_index_key, job_id)
  return {}
end

return cjson.encode(actions[action]())
