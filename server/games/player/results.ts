import type { Subject } from '../../../shared/engine/codes.ts';
import type { PlayerDay } from '../../../shared/games/player/protocol.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { readDailyResult as mazeResult } from '../maze/stored.ts';
import { readDailyCodeResult as codeResult } from '../race/history.ts';

/** A player's result in one puzzle of the day, as its part of that day. */
export async function readDailyResult(
  db: Database,
  { game, code }: Subject,
  playerId: string,
): Promise<Partial<PlayerDay>> {
  return game === 'maze'
    ? { maze: await mazeResult(db, code, playerId) }
    : { code: await codeResult(db, code, playerId) };
}
