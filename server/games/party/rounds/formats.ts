// How a round of matches seats its players, and turns their scores into points.
import { createSeededRandom } from '../../../../shared/engine/random.ts';
import { DUEL_POINTS, getCodePoints } from '../../../../shared/games/party/rounds.ts';
import { BYE, createSwissPairing } from '../../../../shared/games/party/swiss.ts';
import { dealTeams } from '../../../../shared/games/party/teams.ts';
import type { HostableGame, HostedResult } from '../../../services/hosting.ts';
import { compareScores } from '../../../services/leaderboards/leaderboard.ts';
import { type Draw, getDrawKey } from '../dao/draws.ts';
import { getMemberKey, saveResult } from '../dao/members.ts';
import { getPartyPartition } from '../dao/party.ts';
import { getStandings } from '../dao/standings.ts';
import type { RoundContext } from './kind.ts';

interface DealOptions {
  seed: string;
  seats: HostableGame['seats'];
  presentIds: ReadonlySet<string>;
}

interface Format {
  /** Without it, each member plays alone, including those who join during the round. */
  deal?(context: RoundContext, options: DealOptions): Promise<Pick<Draw, 'tables' | 'bye'>>;
  /** `results` are those of all finished seats of the match. Returns undefined if the points are not known yet. */
  getPoints(result: HostedResult, results: HostedResult[]): number | undefined;
  close?(context: RoundContext, draw: Draw, expectedIds: ReadonlySet<string>): Promise<void>;
}

const SOLO: Format = { getPoints: ({ score }) => score };

const CODE: Format = { getPoints: ({ score, counts }) => (score ? getCodePoints(counts.moveCount ?? 0) : 0) };

/** Swiss pairs. People and bots are paired together. */
const CUP: Format = {
  async deal(context, { presentIds }) {
    const opponents = new Map([...presentIds].map((playerId): [string, string[]] => [playerId, []]));
    for (const { tables = [], bye } of await readPreviousDraws(context, 'cup')) {
      for (const [first = '', second = ''] of tables) {
        opponents.get(first)?.push(second);
        opponents.get(second)?.push(first);
      }
      if (bye) opponents.get(bye)?.push(BYE);
    }
    const contenders = getStandings(context.stored)
      .filter(({ playerId }) => presentIds.has(playerId))
      .sort(compareScores)
      .map(({ playerId }) => ({ playerId, opponents: opponents.get(playerId) ?? [] }));
    const { pairs, bye } = createSwissPairing(contenders);
    if (bye) await saveResult(context.tx, bye, context.round, { points: DUEL_POINTS.bye, ms: 0 });
    return { tables: pairs, bye };
  },

  /** A seat that has finished before its match has a draw, unless the opponent still wins. */
  getPoints(result, results) {
    const { score } = result;
    const opponentScore = results.find((other) => other !== result)?.score;
    if (score === undefined || opponentScore === undefined || score === opponentScore) return DUEL_POINTS.drawn;
    return score > opponentScore ? DUEL_POINTS.won : DUEL_POINTS.lost;
  },

  /** An unfinished match is a draw, but a player who is away forfeits their half. */
  async close({ tx, round, now }, { tables = [], startedAt }, expectedIds) {
    const playerIds = tables.flat().filter((playerId) => expectedIds.has(playerId));
    const members = await tx.get(...playerIds.map(getMemberKey));
    const result = { points: DUEL_POINTS.drawn, ms: now.game - startedAt };
    for (const [index, playerId] of playerIds.entries()) {
      if (!members[index]?.results[round]) await saveResult(tx, playerId, round, result);
    }
  },
};

const TEAMS: Format = {
  ...SOLO,
  async deal(context, { seed, seats, presentIds }) {
    const previousTeams = (await readPreviousDraws(context, 'teams')).flatMap(({ tables = [] }) => tables);
    const fixedTeams = context.stored.fixedTeams ?? [];
    const random = createSeededRandom(`${seed} teams`);
    return { tables: dealTeams({ playerIds: [...presentIds], seats, previousTeams, fixedTeams }, random) };
  },
};

export const FORMATS: Record<Draw['format'], Format> = { solo: SOLO, code: CODE, cup: CUP, teams: TEAMS };

async function readPreviousDraws({ db, stored }: RoundContext, format: Draw['format']): Promise<Draw[]> {
  const keys = stored.party.played.flatMap((game, index) => (game === 'maze' ? [] : getDrawKey(index + 1)));
  const { values: draws } = await db.read(getPartyPartition(stored.code), keys);
  return draws.filter((draw): draw is Draw => draw?.format === format);
}
