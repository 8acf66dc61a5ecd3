import { createHash } from 'node:crypto';
import { nanoid } from 'nanoid';
import { CODE_ALPHABET, formatSubjectKey } from '../../../shared/engine/codes.ts';
import { DAY_MS } from '../../../shared/engine/days.ts';
import type { Timestamps } from './clock.ts';
import type { Database } from './database.ts';
import type { Key } from './records.ts';
import type { Transaction } from './transaction.ts';

/** How long a game that nobody plays is kept. */
export const UNPLAYED_TTL_MS = DAY_MS;

/** 52 bits: with a million stored games, one guess in seven billion finds one. */
const CODE_LENGTH = 12;

/** Short enough to type, and so guessable. Formats 1 and 2 stored games under codes of this length. */
export const SHORT_CODE_LENGTH = 5;

/** Every game that `createOnce` created has this record for as long as it exists. */
export const SEED: Key<string> = 'seed';
/** The only record of a short code's partition: the code of the game that it stands for. */
export const ALIAS_TARGET: Key<string> = 'target';

export interface CodeSpace {
  game: string;
  /** The first letter of the codes. */
  letter: string;
  /** The number of characters after `letter`. By default, enough that a code cannot be guessed. */
  length?: number;
}

/** Returns a secret that identifies one game to create. It reveals none of `parts`, which may include a token. */
export function deriveSeed(...parts: (string | undefined)[]): string {
  return createHash('sha256')
    .update(JSON.stringify(parts.map((part) => part ?? nanoid())))
    .digest('base64url');
}

/** Returns the code of the game for `seed`. Calls `write` to create the game unless it exists. */
export async function createOnce(
  db: Database,
  space: CodeSpace,
  seed: string,
  write: (tx: Transaction, code: string, now: Timestamps) => Promise<void> | void,
): Promise<string> {
  const { game, letter, length = CODE_LENGTH } = space;
  // A game that is stored under a short code is still returned for its creator's `key`.
  const shortCode = await findCreatedCode(db, { ...space, length: SHORT_CODE_LENGTH }, seed);
  if (shortCode) return shortCode;
  for (let collisionCount = 0; ; collisionCount++) {
    const code = letter + deriveCode(seed, length, collisionCount);
    const { value: storedSeed } = await db.transact(formatSubjectKey({ game, code }), async (tx, now) => {
      const [storedSeed] = await tx.get(SEED);
      if (storedSeed) return storedSeed;
      tx.put(SEED, seed);
      await write(tx, code, now);
      return undefined;
    });
    if (storedSeed === undefined) db.reportCreated({ game, code });
    if (storedSeed === undefined || storedSeed === seed) return code;
  }
}

/** Returns the code of the game for `seed`, or undefined if `space` has none. */
export async function findCreatedCode(db: Database, space: CodeSpace, seed: string): Promise<string | undefined> {
  const { game, letter, length = CODE_LENGTH } = space;
  for (let collisionCount = 0; ; collisionCount++) {
    const code = letter + deriveCode(seed, length, collisionCount);
    const [storedSeed] = (await db.read(formatSubjectKey({ game, code }), [SEED])).values;
    if (storedSeed === seed) return code;
    if (storedSeed === undefined) return undefined;
  }
}

/** Each collision adds a character, so short codes never run out. */
export function deriveCode(seed: string, length: number, collisionCount: number): string {
  const bytes = createHash('sha256').update(`${collisionCount} ${seed}`).digest();
  return [...bytes.subarray(0, length + collisionCount)]
    .map((byte) => CODE_ALPHABET[byte % CODE_ALPHABET.length])
    .join('');
}
