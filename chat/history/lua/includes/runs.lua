-- Sets of seqs, kept as runs of consecutive ones, so that a run of any length is passed in a step.
-- One sorted set holds the runs of several owners. All scores are 0: the members' bytes sort them.
local RUN = '>I4I6I6' -- owner, last, first

local function run_bound(owner, last)
  return struct.pack('>I4I6', owner, last)
end

local function decode_runs(members)
  for i, member in ipairs(members) do
    local _, last, first = struct.unpack(RUN, member)
    members[i] = {first = first, last = last, member = member}
  end
  return members
end

-- The runs that end at or after `seq`, oldest first. A limit of -1 gives all.
local function runs_from(key, owner, seq, limit)
  return decode_runs(redis.call('ZRANGEBYLEX', key,
    '[' .. run_bound(owner, seq), '(' .. run_bound(owner + 1, 0), 'LIMIT', 0, limit))
end

-- The runs that end before `seq`, newest first.
local function runs_before(key, owner, seq, limit)
  return decode_runs(redis.call('ZREVRANGEBYLEX', key,
    '(' .. run_bound(owner, seq), '[' .. run_bound(owner, 0), 'LIMIT', 0, limit))
end

local function run_at(key, owner, seq)
  local run = runs_from(key, owner, seq, 1)[1]
  return run and run.first <= seq and run
end

local function count_runs(key, owner)
  return redis.call('ZLEXCOUNT', key, '[' .. run_bound(owner, 0), '(' .. run_bound(owner + 1, 0))
end

local function add_run(key, owner, first, last)
  for _, run in ipairs(runs_from(key, owner, first - 1, last - first + 2)) do
    if run.first > last + 1 then break end
    redis.call('ZREM', key, run.member)
    first, last = math.min(first, run.first), math.max(last, run.last)
  end
  redis.call('ZADD', key, 0, struct.pack(RUN, owner, last, first))
end

local function remove_from_run(key, owner, seq)
  local run = run_at(key, owner, seq)
  if not run then return end
  redis.call('ZREM', key, run.member)
  if run.first < seq then add_run(key, owner, run.first, seq - 1) end
  if run.last > seq then add_run(key, owner, seq + 1, run.last) end
end

-- For runs that touch neither each other nor any that is there.
local function add_separate_runs(key, owner, runs)
  local scored = {}
  for i, run in ipairs(runs) do
    scored[2 * i - 1], scored[2 * i] = '0', struct.pack(RUN, owner, run.last, run.first)
  end
  if #runs > 0 then redis.call('ZADD', key, unpack(scored)) end
end

local function keep_newest_runs(key, owner, most)
  local excess = count_runs(key, owner) - most
  if excess <= 0 then return end
  for _, run in ipairs(runs_from(key, owner, 0, excess)) do redis.call('ZREM', key, run.member) end
end

local function drop_runs_from(key, owner, seq)
  local run = run_at(key, owner, seq)
  redis.call('ZREMRANGEBYLEX', key, '[' .. run_bound(owner, seq), '(' .. run_bound(owner + 1, 0))
  if run and run.first < seq then add_run(key, owner, run.first, seq - 1) end
end

local function drop_runs_below(key, owner, seq)
  redis.call('ZREMRANGEBYLEX', key, '[' .. run_bound(owner, 0), '(' .. run_bound(owner, seq))
  local run = run_at(key, owner, seq)
  if run and run.first < seq then
    redis.call('ZREM', key, run.member)
    redis.call('ZADD', key, 0, struct.pack(RUN, owner, run.last, seq))
  end
end
