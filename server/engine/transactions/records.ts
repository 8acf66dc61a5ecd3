import { nanoid } from 'nanoid';
import type { Meter } from '../limits/meter.ts';
import { type Query, type Range, type Snapshot, type Store, VERSION_LENGTH } from '../store/core/contract.ts';

/** The key of a record that holds a `Value`. DAOs make these, so that nothing else has to cast. */
export type Key<Value> = string & { readonly valueType?: Value };

export type Values<Keys extends readonly Key<unknown>[]> = {
  [Index in keyof Keys]: (Keys[Index] extends Key<infer Value> ? Value : never) | undefined;
};

/** A range whose joined records hold a `Value`. */
export type RangeOf<Value> = Range & { join?: Key<Value> };

export interface IndexEntry<Value> {
  member: string;
  score: number;
  value: Value;
}

type Lists<Ranges extends readonly Range[]> = {
  [Index in keyof Ranges]: IndexEntry<Ranges[Index] extends RangeOf<infer Value> ? Value : never>[];
};

export interface ReadResult<Keys extends readonly Key<unknown>[], Ranges extends readonly Range[]> {
  seq: number;
  values: Values<Keys>;
  lists: Lists<Ranges>;
}

/** The approximate overhead of a record or an index entry, besides its own text. */
export const ENTRY_BYTES = 60;

/** Random, not counted: a promoted replica could issue the same count twice. */
export function generateVersion(): string {
  return nanoid(VERSION_LENGTH);
}

export function decodeRecord(record: string | undefined): unknown {
  return record === undefined ? undefined : JSON.parse(record.slice(VERSION_LENGTH));
}

/** Reads from the store, and charges the meter for the bytes read. */
export async function readMetered(store: Store, query: Query, meter: Meter | undefined): Promise<Snapshot> {
  const snapshot = await store.read(query);
  let bytes = 0;
  for (const record of snapshot.records) bytes += ENTRY_BYTES + (record?.length ?? 0);
  for (const entries of snapshot.ranges) for (const { record } of entries) bytes += ENTRY_BYTES + (record?.length ?? 0);
  meter?.addCost(bytes);
  return snapshot;
}

/** A record's size in the store, in bytes. */
export function getRecordSize(key: string, record: string | null | undefined): number {
  return record ? ENTRY_BYTES + key.length + Buffer.byteLength(record) : 0;
}

/** Records and ranges of one partition, from one snapshot. */
export async function readRecords<
  const Keys extends readonly Key<unknown>[],
  const Ranges extends readonly Range[] = [],
>(store: Store, partition: string, keys: Keys, ranges?: Ranges, meter?: Meter): Promise<ReadResult<Keys, Ranges>> {
  const snapshot = await readMetered(store, { partition, keys, ranges: ranges ?? [] }, meter);
  const lists = snapshot.ranges.map((entries) =>
    entries.map(({ member, score, record }) => ({ member, score, value: decodeRecord(record) })),
  );
  return {
    seq: snapshot.seq,
    values: snapshot.records.map(decodeRecord) as Values<Keys>,
    lists: lists as Lists<Ranges>,
  };
}
