// What a party retains of its members after they are forgotten: hashes that stop a second join from undoing anything.
import { nanoid } from 'nanoid';
import { deriveSeed } from '../../../engine/transactions/create.ts';
import type { Key } from '../../../engine/transactions/records.ts';
import type { Transaction } from '../../../engine/transactions/transaction.ts';
import type { Member } from './members.ts';
import type { Party } from './party.ts';

const HASH_LENGTH = 12;

/** The hashed ids and devices of the members who were forgotten while removed. */
export const BLOCKLIST: Key<string[]> = 'blocklist';

export function hashIdentifier(...parts: string[]): string {
  return deriveSeed(...parts).slice(0, HASH_LENGTH);
}

export async function blockMember(tx: Transaction, playerId: string, { device }: Member): Promise<void> {
  const [hashes = []] = await tx.get(BLOCKLIST);
  tx.put(BLOCKLIST, [...hashes, ...listHashes(playerId, device)]);
}

export async function isBlocked(tx: Transaction, playerId: string, device: string | undefined): Promise<boolean> {
  const [hashes = []] = await tx.get(BLOCKLIST);
  return listHashes(playerId, device).some((hash) => hashes.includes(hash));
}

export function createMemberSeed(): string {
  return nanoid(HASH_LENGTH);
}

/**
 * Returns a member seed that the party has never dealt. In a seeded party the first member with each name gets a
 * repeatable one, since an entrant that is run again has a new id.
 */
export async function dealMemberSeed(tx: Transaction, party: Party, name: string): Promise<string> {
  if (party.seed === undefined) return createMemberSeed();
  const seed = hashIdentifier(party.seed, name);
  const dealtKey: Key<true> = `dealt/${seed}`;
  const [isDealt] = await tx.get(dealtKey);
  tx.put(dealtKey, true);
  return isDealt ? createMemberSeed() : seed;
}

function listHashes(playerId: string, device: string | undefined): string[] {
  return [hashIdentifier('player', playerId), ...(device ? [device] : [])];
}
