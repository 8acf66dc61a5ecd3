#!lua
-- Applies a batch of commits in order, each whole or not at all. The line above makes a Redis that is out of
-- memory refuse the script before it starts. Records are opaque here, but for the version that each begins with.
-- However many commits a partition has, its records are read once and written once, and its events published once.
--
-- KEYS     every key that is touched. The JSON gives a key as its number here.
-- ARGV[1]  a channel that every subscribing server is subscribed to
-- ARGV[2]  a channel that only the caller is subscribed to, and only together with the first
-- ARGV[3]  JSON: whether to publish, the sets of index names of the partitions to erase, then the groups.
--          One flat list costs a third less than nested ones.
--          group   hash, channel, n, n fields, n, n commits
--          fields  that of the partition's count of commits, then one for each check of each commit in turn
--          commit  n, n versions that its checks expect, n, n writes, event, extra
--          write   field, the number of its record's ARGV (0 deletes)
--          event   the number of its ARGV
--          extra    {partition, deadlines, indexNames, indexChanges, wakeAt, erase}, or false
-- Returns  how many other servers subscribe, then each commit's number: 0 for an erasure, -1 if a check failed.
--          It applies nothing if there are others and publishing is off, and returns only their count.
--          If a partition to erase has indexes that are not in KEYS, it applies nothing and returns their keys.

local VERSION_LENGTH, RANK_GAP = 8, 2 ^ -32
local batch, at = cjson.decode(ARGV[3]), 2
local publishes, erased = batch[1], batch[2]
local subscribers = redis.call('PUBSUB', 'NUMSUB', ARGV[1], ARGV[2])
local results = { subscribers[2] - subscribers[4] }
if results[1] > 0 and not publishes then return results end

local function listIndexKeys(indexNames)
  local keys = redis.call('SMEMBERS', indexNames)
  for i, name in ipairs(keys) do keys[i] = indexNames .. name end
  return keys
end

if #erased > 0 then
  local isDeclared = {}
  for _, key in ipairs(KEYS) do isDeclared[key] = true end
  for _, indexNames in ipairs(erased) do
    for _, key in ipairs(listIndexKeys(KEYS[indexNames])) do
      if not isDeclared[key] then results[#results + 1] = key end
    end
  end
  if #results > 1 then return results end
end

local function readNext()
  at = at + 1
  return batch[at]
end

local function changeIndex(indexNames, op, index, member, score)
  local key = KEYS[index]
  if op == 'remove' then return redis.call('ZREM', key, member) end
  redis.call('SADD', indexNames, string.sub(key, #indexNames + 1))
  if op == 'add' then return redis.call('ZINCRBY', key, score, member) end
  if op == 'rank' then
    local last = redis.call('ZRANGE', key, score, '(' .. (score + 1), 'BYSCORE', 'LIMIT', 0, 1, 'WITHSCORES')[2]
    score = (tonumber(last) or score + 1) - RANK_GAP
  end
  redis.call('ZADD', key, string.format('%.17g', score), member)
end

local function applyExtraChanges(hash, extra)
  local indexNames, deadlines = KEYS[extra.indexNames], KEYS[extra.deadlines]
  for _, change in ipairs(extra.indexChanges) do changeIndex(indexNames, unpack(change)) end
  if extra.erase then
    for _, key in ipairs(listIndexKeys(indexNames)) do redis.call('UNLINK', key) end
    redis.call('UNLINK', hash, indexNames)
  end
  if extra.erase or extra.wakeAt == cjson.null then
    redis.call('ZREM', deadlines, extra.partition)
  elseif extra.wakeAt then
    redis.call('ZADD', deadlines, extra.wakeAt, extra.partition)
  end
end

-- Shared by all groups, since making a table costs about as much as a call to Redis. `puts` has the group's writes
-- so far as HSET arguments, with false for a deletion, and `positionByField` maps each field to its record's index there.
local puts, positionByField, lines = {}, {}, {}

local function applyGroup()
  local hash, channel, fieldCount = KEYS[readNext()], readNext(), readNext()
  local fieldsAt = at
  at = at + fieldCount
  local stored = redis.call('HMGET', hash, unpack(batch, fieldsAt + 1, at))
  local seq, applied, checked, length = stored[1] or 0, 0, 1, 0

  for _ = 1, readNext() do
    local passes = true
    for _ = 1, readNext() do
      checked = checked + 1
      local position, record = positionByField[batch[fieldsAt + checked]], stored[checked]
      if position then record = puts[position] end
      if string.sub(record or '', 1, VERSION_LENGTH) ~= readNext() then passes = false end
    end
    for _ = 1, readNext() do
      local field, record = readNext(), ARGV[readNext()] or false
      if passes then
        if not positionByField[field] then puts[length + 1], positionByField[field], length = field, length + 2, length + 2 end
        puts[positionByField[field]] = record
      end
    end
    local event, extra = ARGV[readNext()], readNext()
    if passes then
      seq, applied = seq + 1, applied + 1
      if extra then applyExtraChanges(hash, extra) end
      if extra and extra.erase then
        seq, stored = 0, {}
        for position = 2, length, 2 do puts[position] = false end
      end
      if publishes then lines[applied] = string.format('%d ', seq) .. event end
    end
    results[#results + 1] = passes and seq or -1
  end
  if applied == 0 then return end

  local kept = 0
  for position = 2, length, 2 do
    local field, record = puts[position - 1], puts[position]
    positionByField[field] = nil
    if record then
      puts[kept + 1], puts[kept + 2], kept = field, record, kept + 2
    else
      redis.call('HDEL', hash, field)
    end
  end
  if seq > 0 then redis.call('HSET', hash, batch[fieldsAt + 1], string.format('%d', seq), unpack(puts, 1, kept)) end
  if publishes then redis.call('PUBLISH', channel, table.concat(lines, '\n', 1, applied)) end
end

while at < #batch do applyGroup() end
return results
