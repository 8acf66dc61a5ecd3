// A backup is gzipped JSON lines: a header, then chunks of partitions, then the number of chunks.
import * as v from 'valibot';
import { type Dump, VERSION_LENGTH } from '../../engine/store/core/contract.ts';
import { SYSTEM } from '../../engine/store/open.ts';
import { PLAYER } from '../../services/players/dao.ts';

/** Small enough that no store takes long over the commit of one chunk. */
export const CHUNK_ROWS = 1000;
export const CHUNK_LENGTH = 500_000;

/** Printable ASCII without `#`, which both stores can hold in a key. */
const name = v.pipe(v.string(), v.regex(/^[!"$-~]{1,200}$/));
const record = v.pipe(
  v.string(),
  v.minLength(VERSION_LENGTH),
  v.check((text) => !/\p{Cs}/u.test(text)),
);
const finite = v.pipe(v.number(), v.finite());

export const Header = v.object({ mazemind: v.literal('backup'), format: v.pipe(finite, v.minValue(1)) });
export const Chunk = v.object({
  partition: name,
  wakeAt: v.nullable(finite),
  records: v.pipe(v.array(v.strictTuple([name, record])), v.maxLength(CHUNK_ROWS)),
  entries: v.pipe(v.array(v.strictTuple([name, name, finite])), v.maxLength(CHUNK_ROWS)),
});
export const Trailer = v.object({ chunks: v.number() });

/** A ladder, a day's board or a matchmaking queue. Games report to these, so they are saved after the games. */
export function isService(partition: string): boolean {
  return /^(ladder|puzzle):|:matchmaking$/.test(partition);
}

export function isPlayer(partition: string): boolean {
  return partition.startsWith(`${PLAYER}:`);
}

export function isGame(partition: string): boolean {
  return partition !== SYSTEM && !isService(partition) && !isPlayer(partition);
}

export async function* encodeLines(dumps: AsyncIterable<Dump>, format: number, time: number): AsyncIterable<string> {
  yield encodeLine({ mazemind: 'backup', format, made: new Date(time).toISOString() });
  let chunks = 0;
  for await (const dump of dumps) {
    for (const chunk of splitDump(dump)) {
      chunks++;
      yield encodeLine(chunk);
    }
  }
  yield encodeLine({ chunks });
}

function* splitDump({ partition, wakeAt, records, entries }: Dump): Iterable<Dump> {
  let chunk: Dump = { partition, wakeAt, records: [], entries: [] };
  let length = 0;
  for (const row of [...records, ...entries]) {
    if (length >= CHUNK_LENGTH || chunk.records.length + chunk.entries.length === CHUNK_ROWS) {
      yield chunk;
      chunk = { partition, wakeAt, records: [], entries: [] };
      length = 0;
    }
    if (row.length === 2) chunk.records.push(row);
    else chunk.entries.push(row);
    length += row[1].length;
  }
  yield chunk;
}

function encodeLine(value: object): string {
  return `${JSON.stringify(value)}\n`;
}
