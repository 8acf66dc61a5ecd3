import { getLeague, LEAGUES } from '../../../../shared/engine/league.ts';
import { UPPER_RANK_COUNT } from '../../../../shared/games/group/limits.ts';
import type { Standing } from '../../../../shared/games/party/protocol.ts';
import { rankRows } from '../../../services/leaderboards/leaderboard.ts';
import { isParticipant } from './draws.ts';
import { getProfile, isRemoved, type Member } from './members.ts';
import { getLatestRound } from './party.ts';
import type { StoredParty } from './reader.ts';

const standingsCache = new WeakMap<StoredParty, Standing[]>();

/** Returns the members who are not removed, people before bots. It is computed once for each state of the party. */
export function getStandings(stored: StoredParty): Standing[] {
  const standings = standingsCache.get(stored) ?? computeStandings(stored);
  standingsCache.set(stored, standings);
  return standings;
}

/** Returns the rows that `hideLowerRanks` leaves visible. */
export function selectUpperRanks(standings: Standing[]): Standing[] {
  return standings.filter(({ rank, points }) => rank <= UPPER_RANK_COUNT && points > 0);
}

function computeStandings(stored: StoredParty): Standing[] {
  const { party, members } = stored;
  const rows = [...members]
    .filter(([, member]) => !isRemoved(member))
    .map(([playerId, member]): Omit<Standing, 'rank'> => {
      const scoringResults = Object.values(member.results).filter(({ points }) => points !== 0);
      return {
        playerId,
        ...getProfile(member, party),
        points: scoringResults.reduce((total, { points }) => total + points, 0),
        scores: party.played.map((_, index) => member.results[index + 1]?.points ?? null),
        ms: scoringResults.reduce((total, { ms }) => total + ms, 0),
        firstRound: member.firstRound,
        zeroReason: getZeroReason(stored, playerId, member),
      };
    });
  return LEAGUES.flatMap((league) =>
    rankRows(
      rows.filter((row) => getLeague(row) === league),
      (row) => row,
    ),
  );
}

function getZeroReason(
  { party, draw, awayIds }: StoredParty,
  playerId: string,
  member: Member,
): Standing['zeroReason'] {
  const round = getLatestRound(party);
  const result = member.results[round];
  if (party.open || round === 0 || result?.points) return undefined;
  if (result) return 'lost';
  if ((member.firstRound ?? 1) > round) return 'late';
  if (awayIds.has(playerId)) return 'away';
  return isParticipant(draw, playerId) ? 'unfinished' : 'unseated';
}
