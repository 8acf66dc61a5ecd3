import type { Key } from '../../../engine/transactions/records.ts';

/** What is decided when a round of matches starts. Each match is created from it at its first access. */
export interface Draw {
  /** The name of the game with seats. */
  game: string;
  format: 'code' | 'solo' | 'cup' | 'teams';
  /** The secret from which the round's matches are set up. */
  seed: string;
  /** In game time. */
  startedAt: number;
  /** The player ids at each table, in seat order. Undefined if each member plays alone. */
  tables?: string[][];
  bye?: string;
}

export function getDrawKey(round: number): Key<Draw> {
  return `${round}/draw`;
}

const PLAYER_ID_BYTES = 12;

const tableIndexCache = new WeakMap<Draw, Map<string, string>>();

/** Returns the name of the player's table, which ends its match's code. Tables of several players count from 1. */
export function findTable(draw: Draw, playerId: string): string | undefined {
  if (!draw.tables) return encodeSoloTable(playerId);
  const tableByPlayer =
    tableIndexCache.get(draw) ??
    new Map(draw.tables.flatMap((playerIds, index) => playerIds.map((id) => [id, String(index + 1)])));
  tableIndexCache.set(draw, tableByPlayer);
  return tableByPlayer.get(playerId);
}

/** Returns an empty list if there is no such table. */
export function listTablePlayers({ tables }: Draw, table: string): string[] {
  if (tables) return (/^\d+$/.test(table) && tables[Number(table) - 1]) || [];
  const playerId = decodeSoloTable(table);
  return encodeSoloTable(playerId) === table ? [playerId] : [];
}

/** Whether the member has a part in the round. A round with no draw is a maze, which every member plays. */
export function isParticipant(draw: Draw | undefined, playerId: string): boolean {
  return !draw?.tables || draw.bye === playerId || findTable(draw, playerId) !== undefined;
}

/** The prefix of the records of a round's maze or, with `table`, of one of its matches. */
export function getRoundPrefix(round: number, table?: string): string {
  return table === undefined ? `${round}/` : `${round}/${table}/`;
}

/** A solo table's name is its player's id in base 36, so no write is needed to seat a member or a latecomer. */
export function encodeSoloTable(playerId: string): string {
  return BigInt(`0x0${Buffer.from(playerId, 'base64url').toString('hex')}`)
    .toString(36)
    .toUpperCase();
}

export function decodeSoloTable(table: string): string {
  const value = [...table].reduce((total, digit) => total * 36n + BigInt(Number.parseInt(digit, 36)), 0n);
  return Buffer.from(value.toString(16).padStart(2 * PLAYER_ID_BYTES, '0'), 'hex').toString('base64url');
}
