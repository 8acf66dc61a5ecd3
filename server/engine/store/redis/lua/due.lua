#!lua flags=no-writes
-- Lists partitions whose deadline is due.
--
-- KEYS     every shard's deadlines
-- ARGV     the time, and the maximum count
-- Returns  partitions

local due, limit = {}, tonumber(ARGV[2])
for _, key in ipairs(KEYS) do
  for _, partition in ipairs(redis.call('ZRANGE', key, '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, limit - #due)) do
    due[#due + 1] = partition
  end
  if #due == limit then break end
end
return due
