#!lua flags=no-writes
-- Answers a batch of queries, each atomically.
--
-- KEYS     every hash and index that is read
-- ARGV[1]  JSON: a list of [hash, fields, ranges]; a range is {index, join, skip, take}, {index, join, min} or
--          {index, count}. A hash or an index is given as its number in KEYS.
-- Returns  for each query, [[seq, record, …], range, …]; a range is member, score, joined record or nil, member, …

local function readEntries(hash, range)
  local key, found, result = KEYS[range.index], {}, {}
  if range.count then
    local above, below = string.format('(%.17g', range.count.above), string.format('(%.17g', range.count.below)
    return { '', redis.call('ZCOUNT', key, above, below), false }
  elseif range.min then
    found = redis.call('ZRANGE', key, '+inf', range.min, 'BYSCORE', 'REV', 'WITHSCORES')
  elseif range.take > 0 then
    found = redis.call('ZRANGE', key, range.skip, range.skip + range.take - 1, 'REV', 'WITHSCORES')
  end
  for i = 1, #found, 2 do
    result[#result + 1] = found[i]
    result[#result + 1] = found[i + 1]
    result[#result + 1] = range.join and redis.call('HGET', hash, range.join .. found[i]) or false
  end
  return result
end

local results = {}
for i, query in ipairs(cjson.decode(ARGV[1])) do
  local hash, fields, ranges = KEYS[query[1]], query[2], query[3]
  results[i] = { redis.call('HMGET', hash, '#seq', unpack(fields)) }
  for j, range in ipairs(ranges) do results[i][j + 1] = readEntries(hash, range) end
end
return results
