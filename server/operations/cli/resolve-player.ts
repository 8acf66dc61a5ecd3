import { cleanText } from '../../../shared/engine/text.ts';
import { OperatorError } from '../../engine/runtime/operator-error.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { type FoundPlayer, findPlayers } from '../../services/players/find.ts';
import { formatTable, formatTime } from './table.ts';

/** Returns the one player whose id or name is `query`. */
export async function resolvePlayer(db: Database, query: string): Promise<FoundPlayer> {
  const found = await findPlayers(db, query);
  if (!found[0]) throw createUnknownPlayerError(query);
  if (found.length === 1) return found[0];
  const rows = found.map(({ playerId, profile }) => [playerId, formatTime(profile.at), profile.name ?? '']);
  throw new OperatorError(
    [
      `${found.length} players go or went by "${cleanText(query)}", so nothing was changed: give one’s id.`,
      formatTable([['ID', 'LAST NEW GAME (UTC)', 'NAME NOW'], ...rows]),
      '"mazemind list --name" shows their games.',
    ].join('\n'),
  );
}

export function createUnknownPlayerError(query: string): OperatorError {
  return new OperatorError(
    `No player has the id or name "${cleanText(query)}". One who has been forgotten has neither.`,
  );
}

export function describePlayer({ playerId, profile }: FoundPlayer): string {
  return profile.name ? `"${profile.name}" (id ${playerId})` : `the player with id ${playerId}`;
}
