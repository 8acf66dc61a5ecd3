// A partition is a hash of records, with a sorted set for each index at `HASH#INDEX` and their names at `HASH#`.
// It shares a hash tag with its shard's deadlines, so that one commit touches one Redis Cluster slot.

const SHARDS = 64;
const HASH_KEY = /^mazemind:\{\d+\}:(.+)$/;

export const SEQ_FIELD = '#seq';
export const HASH_PATTERN = 'mazemind:{*}:*';
export const FENCE_KEY = 'mazemind:fence';
export const DEADLINE_KEYS = Array.from({ length: SHARDS }, (_, shard) => `mazemind:{${shard}}#deadlines`);

export function getHashKey(partition: string): string {
  return `mazemind:{${getShard(partition)}}:${partition}`;
}

export function getIndexKey(hash: string, index: string): string {
  return `${hash}#${index}`;
}

export function getIndexNamesKey(hash: string): string {
  return `${hash}#`;
}

export function getDeadlinesKey(partition: string): string {
  return `mazemind:{${getShard(partition)}}#deadlines`;
}

export function parseHashKey(hash: string): string {
  return hash.replace(HASH_KEY, '$1');
}

function getShard(partition: string): number {
  let shard = 0;
  for (let index = 0; index < partition.length; index++) shard = (shard * 31 + partition.charCodeAt(index)) % SHARDS;
  return shard;
}
