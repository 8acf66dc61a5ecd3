// Encodes a batch of commits as the arguments of lua/commit.lua.
import type { Redis } from 'ioredis';
import { type Commit, MAX_WRITES } from '../core/contract.ts';
import type { Channels } from './channels.ts';
import { getDeadlinesKey, getHashKey, getIndexKey, getIndexNamesKey, SEQ_FIELD } from './keys.ts';
import { toJson } from './scripts.ts';

export interface Committed {
  /** Whether no other server has a subscription. */
  isOnlyServer: boolean;
  /** Undefined if other servers subscribe and `publishes` was false. Nothing is applied then. */
  results?: (number | 'conflict')[];
}

/** Commits to one partition that the script applies together. */
interface Group {
  partition: string;
  /** Their indexes in the batch. */
  commitIndexes: number[];
  checks: number;
  writes: number;
}

/** `indexes` holds the index keys of partitions to erase. The script returns the missing ones, and is then called again. */
export async function commitAll(
  redis: Redis,
  channels: Channels,
  commits: Commit[],
  publishes: boolean,
  indexes: string[] = [],
): Promise<Committed> {
  const groups = groupCommits(commits);
  const { keys, args } = encodeBatch(commits, groups, channels, publishes);
  const seqs = await redis.commitBatch(keys.length + indexes.length, keys, indexes, args);
  const isOnlyServer = seqs[0] === 0;
  if (!isOnlyServer && !publishes) return { isOnlyServer };
  if (typeof seqs[1] === 'string') {
    return commitAll(redis, channels, commits, publishes, [...indexes, ...seqs.slice(1).map(String)]);
  }
  const results: Committed['results'] = Array(commits.length);
  let next = 1;
  for (const { commitIndexes } of groups) {
    for (const commitIndex of commitIndexes) {
      const seq = seqs[next++] as number;
      results[commitIndex] = seq < 0 ? 'conflict' : seq;
    }
  }
  return { isOnlyServer, results };
}

function groupCommits(commits: Commit[]): Group[] {
  const groups: Group[] = [];
  const open = new Map<string, Group>();
  commits.forEach(({ partition, checks, writes }, commitIndex) => {
    const group = open.get(partition);
    if (group && Math.max(group.checks + checks.length, group.writes + writes.length) <= MAX_WRITES) {
      group.commitIndexes.push(commitIndex);
      group.checks += checks.length;
      group.writes += writes.length;
    } else {
      const next = { partition, commitIndexes: [commitIndex], checks: checks.length, writes: writes.length };
      open.set(partition, next);
      groups.push(next);
    }
  });
  return groups;
}

/** Returns the script's KEYS and ARGV. `push` returns the new length, which is the item's 1-based Lua index. */
function encodeBatch(
  commits: Commit[],
  groups: Group[],
  channels: Channels,
  publishes: boolean,
): { keys: string[]; args: string[] } {
  const keys: string[] = [];
  // Records and events are separate arguments, which avoids JSON escaping here and unescaping in Lua.
  const args = [channels.servers, channels.own, ''];
  const erased: number[] = [];
  const batch: unknown[] = [publishes, erased];
  for (const { partition, commitIndexes, checks } of groups) {
    const hash = getHashKey(partition);
    batch.push(keys.push(hash), publishes && channels.getName(partition), 1 + checks, SEQ_FIELD);
    for (const commitIndex of commitIndexes)
      for (const check of (commits[commitIndex] as Commit).checks) batch.push(check[0]);
    batch.push(commitIndexes.length);
    for (const commitIndex of commitIndexes) {
      const commit = commits[commitIndex] as Commit;
      batch.push(commit.checks.length);
      for (const check of commit.checks) batch.push(check[1]);
      batch.push(commit.writes.length);
      for (const [key, record] of commit.writes) batch.push(key, record === null ? 0 : args.push(record));
      batch.push(publishes ? args.push(JSON.stringify(commit.event) ?? '') : 0, encodeExtraChanges(commit, hash, keys));
      if (commit.erase) erased.push(keys.push(getIndexNamesKey(hash)));
    }
  }
  args[2] = toJson(batch);
  return { keys, args };
}

/** Encodes a commit's index changes, deadline and erasure. Returns false if it has none. */
function encodeExtraChanges(
  { partition, indexChanges, wakeAt, erase }: Commit,
  hash: string,
  keys: string[],
): object | false {
  if (indexChanges.length === 0 && wakeAt === undefined && !erase) return false;
  const changes = indexChanges.map(([op, name, member, score]) => [
    op,
    keys.push(getIndexKey(hash, name)),
    member,
    score,
  ]);
  return {
    partition,
    deadlines: keys.push(getDeadlinesKey(partition)),
    indexNames: keys.push(getIndexNamesKey(hash)),
    indexChanges: changes,
    wakeAt,
    erase,
  };
}
