import { formatRoundCode } from '../../../shared/games/party/codes.ts';
import type { PartyView, RaceSummary, Standing, TableSummary } from '../../../shared/games/party/protocol.ts';
import type { RaceView } from '../../../shared/games/race/protocol.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { getHostedMatchKey } from '../../services/hosting.ts';
import { readAttendance } from './attendance.ts';
import { type Draw, findTable, getRoundPrefix, listTablePlayers } from './dao/draws.ts';
import { isActiveMember } from './dao/members.ts';
import { getLatestRound, getPartyPartition } from './dao/party.ts';
import type { StoredParty } from './dao/reader.ts';
import { getStandings } from './dao/standings.ts';
import { buildTable } from './rounds/hosting.ts';
import type { MatchGames } from './rounds/kind.ts';

/** The number of matches that fit on a projector. Teams are not limited, since they are ranked against each other. */
const MAX_TABLES = 32;

/** The fields of the host's and the watchers' views that a member's view lacks. */
export type Overview = Pick<PartyView, 'races' | 'tables' | 'offline'>;

export async function readOverview(db: Database, stored: StoredParty, matchGames: MatchGames): Promise<Overview> {
  const [{ online }, tables] = await Promise.all([readAttendance(db, stored), readTables(db, stored, matchGames)]);
  const offline = getStandings(stored).flatMap(({ playerId }) => (online.has(playerId) ? [] : playerId));
  return stored.draw?.game === 'race'
    ? { races: tables?.map((table) => summariseRace(table, !stored.party.open)), offline }
    : { tables, offline };
}

/** Returns the members at `table` of the latest round, with their points in it. */
export function listTableMembers(stored: StoredParty, draw: Draw, table: string): TableSummary['members'] {
  const { party } = stored;
  const round = getLatestRound(party);
  const members = listTablePlayers(draw, table).map((playerId) => stored.members.get(playerId));
  return buildTable({ party, round, draw, table }, members).seats.map(({ playerId, name, bot }, seat) => {
    const member = members[seat];
    if (!isActiveMember(member)) return { playerId, name, bot };
    return { playerId, name, bot, points: member.results[round]?.points };
  });
}

async function readTables(
  db: Database,
  stored: StoredParty,
  matchGames: MatchGames,
): Promise<TableSummary[] | undefined> {
  const { party, members, draw } = stored;
  if (!draw) return undefined;
  const round = getLatestRound(party);
  const tables = listShownTables(stored, draw);
  const keys = tables.map((table) => getHostedMatchKey(getRoundPrefix(round, table)));
  const { values: records } = await db.read(getPartyPartition(stored.code), keys);
  return Promise.all(
    tables.map(async (table, index) => {
      const code = formatRoundCode(stored.code, round, table);
      const tableMembers = listTablePlayers(draw, table).map((playerId) => members.get(playerId));
      const hostedTable = buildTable({ party, round, draw, table }, tableMembers);
      const record = records[index];
      const view = record ? await matchGames.get(draw.game)?.buildSpectatorView(code, record, hostedTable) : undefined;
      return { number: index + 1, code, members: listTableMembers(stored, draw, table), view };
    }),
  );
}

/** Returns the tables from the first, or the solo tables of those with the most points in this round. */
function listShownTables(stored: StoredParty, draw: Draw): string[] {
  const getRoundPoints = ({ scores }: Standing): number => scores.at(-1) ?? 0;
  const playerIds =
    draw.tables?.map(([playerId = '']) => playerId) ??
    getStandings(stored)
      .toSorted((a, b) => getRoundPoints(b) - getRoundPoints(a))
      .map(({ playerId }) => playerId);
  const shownIds = draw.format === 'teams' ? playerIds : playerIds.slice(0, MAX_TABLES);
  return shownIds.flatMap((playerId) => findTable(draw, playerId) ?? []);
}

/** Keeps only the feedback, since everyone in the room sees the projector. */
function summariseRace({ code, members, view }: TableSummary, isClosed: boolean): RaceSummary {
  const race = view as RaceView | undefined;
  const players = members.map((member, seat) => {
    const feedback = race?.players[seat]?.feedback ?? [];
    return { ...member, feedback: feedback.map(({ exact, misplaced }) => ({ exact, misplaced })) };
  });
  return { race: code, players, winner: isClosed ? (race?.winner ?? null) : race?.winner };
}
