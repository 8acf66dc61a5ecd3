import { findMaximumMatching, NONE } from './matching.ts';

/** The entry in `opponents` for a round with no opponent. It is never a player's id. */
export const BYE = 'bye';

export interface Contender {
  playerId: string;
  /** One for each duel so far. */
  opponents: readonly string[];
}

export interface Pairing {
  /** The top table first, and in each pair the higher rank first. */
  pairs: [string, string][];
  bye?: string;
}

/**
 * Pairs players, who are given in order of standing, each with the nearest below whom they have not met. The bye goes
 * to the lowest who has had none. As few as possible have a rematch or a second bye, and they the rarest ones.
 */
export function createSwissPairing(players: readonly Contender[]): Pairing {
  // The bye is paired like a player, and chooses first.
  let unpaired = players.length % 2 === 1 ? [{ playerId: BYE, opponents: [] }, ...players] : players;
  const opponentById = new Map<string, string>();
  for (let maxMeetings = 0; unpaired.length > 0; maxMeetings++) {
    const pool = unpaired;
    const mates = findMaximumMatching(pool.length, (index) => listCandidates(pool, index, maxMeetings));
    pool.forEach(({ playerId }, index) => {
      const opponent = pool[mates[index] ?? NONE];
      if (opponent) opponentById.set(playerId, opponent.playerId);
    });
    unpaired = pool.filter(({ playerId }) => !opponentById.has(playerId));
  }

  const pairs: Pairing['pairs'] = [];
  const seated = new Set([BYE]);
  for (const { playerId } of players) {
    const opponent = opponentById.get(playerId) ?? BYE;
    if (!seated.has(opponent)) pairs.push([playerId, opponent]);
    seated.add(playerId);
  }
  return { pairs, bye: opponentById.get(BYE) };
}

/** Returns the indexes of the players whom `pool[index]` has met at most `maxMeetings` times, nearest rank first. */
function listCandidates(pool: readonly Contender[], index: number, maxMeetings: number): number[] {
  const getRank = (otherIndex: number): number => (pool[otherIndex]?.playerId === BYE ? pool.length : otherIndex);
  const getDistance = (otherIndex: number): number => Math.abs(getRank(otherIndex) - getRank(index));
  const one = pool[index] as Contender;
  return pool
    .flatMap((other, otherIndex) =>
      otherIndex !== index && countMeetings(one, other) <= maxMeetings ? otherIndex : [],
    )
    .sort((a, b) => getDistance(a) - getDistance(b));
}

function countMeetings(one: Contender, other: Contender): number {
  const countGames = ({ opponents }: Contender, { playerId }: Contender): number =>
    opponents.reduce((sum, opponent) => sum + Number(opponent === playerId), 0);
  return Math.max(countGames(one, other), countGames(other, one));
}
