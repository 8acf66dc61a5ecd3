// Calls the Lua scripts. Each one's header documents its arguments and result.
import { readFileSync } from 'node:fs';
import type { Redis, RedisOptions, Result } from 'ioredis';
import type { Entry, Query, Snapshot } from '../core/contract.ts';
import { DEADLINE_KEYS, getHashKey, getIndexKey } from './keys.ts';

type Values = (string | null)[];

declare module 'ioredis' {
  interface RedisCommander<Context> {
    commitBatch(keyCount: number, ...keysAndArgs: string[][]): Result<(number | string)[], Context>;
    readBatch(keyCount: number, keys: string[], queries: string): Result<Values[][], Context>;
    listDue(keys: string[], now: number, limit: number): Result<string[], Context>;
  }
}

/** Without `numberOfKeys`, each call passes the key count first. */
function loadScript(name: string, numberOfKeys?: number): { lua: string; numberOfKeys?: number } {
  return { lua: readFileSync(new URL(`lua/${name}.lua`, import.meta.url), 'utf8'), numberOfKeys };
}

export const SCRIPTS: RedisOptions['scripts'] = {
  commitBatch: loadScript('commit'),
  readBatch: loadScript('read'),
  listDue: loadScript('due', DEADLINE_KEYS.length),
};

export async function readAll(redis: Redis, queries: Query[]): Promise<Snapshot[]> {
  const keys: string[] = [];
  const batch = queries.map(({ partition, keys: fields, ranges }) => {
    const hash = getHashKey(partition);
    return [
      keys.push(hash),
      fields,
      ranges.map((range) => ({ ...range, index: keys.push(getIndexKey(hash, range.index)) })),
    ];
  });
  const replies = await redis.readBatch(keys.length, keys, toJson(batch));
  return replies.map(([[seq, ...records] = [] as Values, ...ranges]) => ({
    seq: Number(seq),
    records: records.map((record) => record ?? undefined),
    ranges: ranges.map((values) =>
      splitIntoTuples(3, values).map(
        ([member, score, record]): Entry => ({
          member: String(member),
          score: Number(score),
          record: record ?? undefined,
        }),
      ),
    ),
  }));
}

/** Lua's JSON decoder throws on a lone surrogate, so one in a key that a player sent would fail everyone's batch. */
export function toJson(batch: unknown[]): string {
  const json = JSON.stringify(batch);
  if (!json.includes('\\ud')) return json;
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (match) => (match.length === 2 ? match : '\ufffd'));
}

export function splitIntoTuples<Item>(size: number, items: Item[]): Item[][] {
  return Array.from({ length: items.length / size }, (_, group) => items.slice(group * size, (group + 1) * size));
}
