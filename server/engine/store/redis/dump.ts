import type { Redis } from 'ioredis';
import type { Dump } from '../core/contract.ts';
import { getDeadlinesKey, getHashKey, getIndexKey, getIndexNamesKey, SEQ_FIELD } from './keys.ts';
import { splitIntoTuples } from './scripts.ts';

type Replies = [
  seq: string | null,
  indexes: string[],
  wakeAt: string | null,
  fields: Record<string, string>,
  ...entries: string[][],
];

/**
 * Reads in one pipeline, and retries if the partition's `seq` changed meanwhile. A Redis that is out of memory would
 * reject MULTI, and a script would block other clients several times as long.
 */
export async function dumpPartition(redis: Redis, partition: string): Promise<Dump> {
  const hash = getHashKey(partition);
  const indexes = await redis.smembers(getIndexNamesKey(hash));
  const pipeline = redis.pipeline().hget(hash, SEQ_FIELD).smembers(getIndexNamesKey(hash));
  pipeline.zscore(getDeadlinesKey(partition), partition).hgetall(hash);
  for (const index of indexes) pipeline.zrange(getIndexKey(hash, index), '0', '-1', 'WITHSCORES');
  const replies = ((await pipeline.hget(hash, SEQ_FIELD).exec()) ?? []).map(([error, reply]) => {
    if (error) throw error;
    return reply;
  });
  const seqAfter = replies.pop();
  const [seq, indexesNow, wakeAt, fields, ...entries] = replies as Replies;
  if (seq !== seqAfter || indexesNow.some((index) => !indexes.includes(index))) return dumpPartition(redis, partition);
  return {
    partition,
    wakeAt: wakeAt === null ? null : Number(wakeAt),
    records: Object.entries(fields).filter(([key]) => key !== SEQ_FIELD),
    entries: indexes.flatMap((index, at) =>
      splitIntoTuples(2, entries[at] ?? []).map(([member = '', score]): Dump['entries'][number] => [
        index,
        member,
        Number(score),
      ]),
    ),
  };
}
