import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import * as v from 'valibot';
import { getErrorMessage, OperatorError } from '../../engine/runtime/operator-error.ts';
import type { Dump } from '../../engine/store/core/contract.ts';
import { buildFormatRecord, FORMAT, SYSTEM } from '../../engine/store/open.ts';
import { ALIAS_TARGET } from '../../engine/transactions/create.ts';
import { CHUNK_LENGTH, Chunk, Header, isGame, Trailer } from './format.ts';

/** Larger than any chunk. It bounds memory for a file without line breaks. */
const MAX_LINE_LENGTH = 20 * CHUNK_LENGTH;

/** Reads the whole backup to verify it, and returns the number of its games. */
export async function verifyBackup(file: string): Promise<number> {
  const partitions = new Set<string>();
  for await (const { partition, records } of readBackup(file)) {
    if (isGame(partition) && records[0]?.[0] !== ALIAS_TARGET) partitions.add(partition);
  }
  return partitions.size;
}

/** Yields a chunk with the file's format, then each stored chunk. Throws at the first invalid line. */
export async function* readBackup(file: string): AsyncIterable<Dump> {
  let section: 'header' | 'chunks' | 'end' = 'header';
  let chunks = 0;
  try {
    // A restore reads the file twice, which a pipe does not allow.
    if (!(await stat(file)).isFile()) throw new OperatorError(`${file} is not a file: name the backup itself.`);
    for await (const line of readLines(file)) {
      const value: unknown = JSON.parse(line);
      if (section === 'header') {
        const { format } = v.parse(Header, value);
        checkFormat(file, format);
        section = 'chunks';
        yield { partition: SYSTEM, wakeAt: null, records: [buildFormatRecord(format)], entries: [] };
      } else if (section === 'end') {
        throw new Error('The file has data after its trailer.');
      } else if (v.is(Trailer, value) && value.chunks === chunks) {
        section = 'end';
      } else {
        chunks++;
        yield v.parse(Chunk, value);
      }
    }
    if (section !== 'end') throw new Error('The file has no trailer.');
  } catch (error) {
    throw toOperatorError(error, file, section !== 'header');
  }
}

async function* readLines(file: string): AsyncIterable<string> {
  // Any stream's error reaches the loop through the last one.
  const text = pipeline(createReadStream(file), createGunzip(), () => {}).setEncoding('utf8');
  let remainder = '';
  for await (const textChunk of text as AsyncIterable<string>) {
    const [first, ...others] = textChunk.split('\n');
    const lines = [remainder + first, ...others];
    remainder = lines.pop() ?? '';
    if (remainder.length > MAX_LINE_LENGTH) throw new Error('A line is too long.');
    yield* lines;
  }
  if (remainder) yield remainder;
}

function checkFormat(file: string, format: number): void {
  if (format <= FORMAT) return;
  throw new OperatorError(
    `${file} is in format ${format}, from a newer Mazemind, and this one reads up to ${FORMAT}: upgrade to restore it.`,
  );
}

/** The file's content is never quoted: it holds secrets, or could be anything at all. */
function toOperatorError(error: unknown, file: string, hasHeader: boolean): OperatorError {
  if (error instanceof OperatorError) return error;
  if ((error as NodeJS.ErrnoException).syscall) {
    return new OperatorError(`Cannot read ${file} (${getErrorMessage(error)}): check its path and permissions.`);
  }
  return new OperatorError(
    hasHeader
      ? `${file} is damaged or truncated: copy it again, or use another backup.`
      : `${file} is damaged or is not a backup: give a file just as "mazemind backup" wrote it, still compressed.`,
  );
}
