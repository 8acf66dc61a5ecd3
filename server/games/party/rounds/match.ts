// A round of matches of any game with seats. Its draw is one record, written by the commit that starts the round.
import { nanoid } from 'nanoid';
import { formatRoundCode } from '../../../../shared/games/party/codes.ts';
import { ROUND_GAMES, type RoundGame } from '../../../../shared/games/party/rounds.ts';
import { getHostedMatchKey, type HostableGame } from '../../../services/hosting.ts';
import { type Draw, findTable, getDrawKey, getRoundPrefix, isParticipant } from '../dao/draws.ts';
import { getNextGame } from '../dao/party.ts';
import { FORMATS } from './formats.ts';
import type { MatchGames, RoundKind } from './kind.ts';

type RoundType = Pick<Draw, 'game' | 'format'> & Pick<HostableGame, 'seats'>;

/** Mastermind is offered in two formats, and so under two names instead of its own. */
const RACE_ROUNDS = new Map<RoundGame, RoundType>([
  ['code', { game: 'race', format: 'code', seats: { min: 1, max: 1 } }],
  ['duel', { game: 'race', format: 'cup', seats: { min: 2, max: 2 } }],
]);

export function listRoundGames(matchGames: MatchGames): RoundGame[] {
  return [...new Set([...ROUND_GAMES, ...matchGames.keys()])].filter((game) => game !== 'race');
}

/** Returns undefined for a maze, and for a game that this server does not have. */
export function getRoundType(matchGames: MatchGames, game: RoundGame = ''): RoundType | undefined {
  const seats = matchGames.get(game)?.seats;
  if (!seats || RACE_ROUNDS.has(game)) return RACE_ROUNDS.get(game);
  if (seats.max <= 2) return { game, format: seats.max === 1 ? 'solo' : 'cup', seats };
  return { game, format: 'teams', seats: { min: Math.max(2, seats.min), max: seats.max } };
}

export const MATCH_ROUND: RoundKind = {
  async open(context, seed, presentIds) {
    const { tx, round, now, stored, matchGames } = context;
    const { game, format, seats } = getRoundType(matchGames, getNextGame(stored.party)) as RoundType;
    const seating = await FORMATS[format].deal?.(context, { seed, seats, presentIds });
    tx.put(getDrawKey(round), { game, format, seed, startedAt: now.game, ...seating });
  },

  async close(context, expectedIds) {
    const { draw } = context.stored;
    if (draw) await FORMATS[draw.format].close?.(context, draw, expectedIds);
  },

  async forgetMember({ tx, round, stored, matchGames }, playerId) {
    const [draw] = await tx.get(getDrawKey(round));
    if (!draw || !isParticipant(draw, playerId)) return;
    const table = findTable(draw, playerId);
    const game = matchGames.get(draw.game);
    if (table && draw.tables && game) await game.forgetPlayer(tx, formatRoundCode(stored.code, round, table), playerId);
    else if (table) tx.put(getHostedMatchKey(getRoundPrefix(round, table)), undefined);
    if (!draw.tables) return;
    const anonymise = (id: string): string => (id === playerId ? nanoid(playerId.length) : id);
    const tables = draw.tables.map((playerIds) => playerIds.map(anonymise));
    tx.put(getDrawKey(round), { ...draw, tables, bye: draw.bye && anonymise(draw.bye) });
  },
};
