// The only code that turns a party into something that is sent.

import { LEADER_COUNT, MAX_FULL_STANDINGS } from '../../../shared/games/party/bounds.ts';
import { formatRoundCode } from '../../../shared/games/party/codes.ts';
import type { PartyView, Standing } from '../../../shared/games/party/protocol.ts';
import { type Timestamps, toWallTime } from '../../engine/transactions/clock.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { requireAudience } from '../../services/audience.ts';
import { rankRows } from '../../services/leaderboards/leaderboard.ts';
import { encodeSoloTable, findTable, isParticipant } from './dao/draws.ts';
import { isJoinCodeActive } from './dao/join-codes.ts';
import { getProfile, isRemoved } from './dao/members.ts';
import { getLatestRound, getNextGame, getPhase, type Party } from './dao/party.ts';
import type { PartySnapshot, StoredParty } from './dao/reader.ts';
import { getStandings, selectUpperRanks } from './dao/standings.ts';
import { listTableMembers, type Overview, readOverview } from './overview.ts';
import type { JoinTarget, PartyRepository } from './repository.ts';
import { isInAudience, readGroupCheck } from './rounds/hosting.ts';
import type { MatchGames } from './rounds/kind.ts';
import { listRoundGames } from './rounds/match.ts';

const PODIUM_SIZE = 3;

export async function readView(
  parties: PartyRepository,
  db: Database,
  code: string,
  playerId: string,
): Promise<PartyView> {
  const snapshot = await parties.read(db, code);
  const { party, members } = snapshot.stored;
  requireAudience(await readGroupCheck(db, party, playerId), playerId);
  const needsOverview = playerId === party.hostId || (!members.has(playerId) && !party.locked);
  const overview = needsOverview ? await readOverview(db, snapshot.stored, parties.matchGames) : {};
  return createViewBuilder(snapshot, overview, parties.matchGames, db.now())(playerId);
}

/** Viewers with equal views get the same object, which is then encoded once. */
export function createViewBuilder(
  snapshot: PartySnapshot,
  overview: Overview,
  matchGames: MatchGames,
  now: Timestamps,
): (playerId: string) => PartyView {
  const { stored } = snapshot;
  const { party, members } = stored;
  const settingsView = buildSettingsView(snapshot);
  const publicView = { ...settingsView, ...buildPublicFields(stored, now) };
  const watcherView = { ...publicView, races: overview.races, tables: overview.tables };
  const memberView: PartyView = { ...publicView, membership: 'member', next: party.next };

  function buildMemberView(playerId: string): PartyView {
    const assignedRounds = listAssignedRounds(stored, playerId);
    const matchFields = assignedRounds ? { assignedRounds } : buildMatchFields(stored, matchGames, playerId);
    const standings = getStandings(stored);
    const isListed =
      publicView.standings === standings || publicView.standings.some((row) => row.playerId === playerId);
    if (!matchFields && isListed) return memberView;
    const ownRows = isListed ? [] : standings.filter((row) => row.playerId === playerId);
    return { ...memberView, ...matchFields, standings: [...publicView.standings, ...ownRows] };
  }

  function buildPlayerView(playerId: string): PartyView {
    const member = members.get(playerId);
    if (member && !isRemoved(member)) return buildMemberView(playerId);
    const isAllowed = isInAudience(party, playerId, false);
    if (!member || member.isReplaced) return isAllowed ? watcherView : settingsView;
    // A removed member can be readmitted to the next party, and so follows the others to it.
    return { ...(isAllowed ? publicView : settingsView), membership: 'removed', next: party.next };
  }

  return (playerId) => {
    const view = buildPlayerView(playerId);
    return playerId === party.hostId ? { ...view, ...overview, ...buildHostFields(stored, matchGames) } : view;
  };
}

/** The view of a party under its join code. It does not contain the party's own code. */
export function buildJoinView(joinCode: string, target: JoinTarget): PartyView {
  return { ...buildSettingsView(target), party: joinCode, joinCode, seq: target.joinSeq };
}

/** The view for those who may not see the party. It has no member, no result and no other game's code. */
function buildSettingsView({ seq, stored: { code, party } }: PartySnapshot): PartyView {
  return {
    kind: 'party',
    party: code,
    seq,
    phase: getPhase(party),
    round: getLatestRound(party),
    game: party.played.at(-1) ?? null,
    maze: null,
    finished: 0,
    participantCount: 0,
    nextGame: getNextGame(party),
    podium: party.podium ?? false,
    rounds: party.rounds,
    roundSeconds: party.roundSeconds,
    difficulty: party.difficulty,
    games: party.games,
    ownMazeRounds: party.ownMazes.map(({ round }) => round),
    pauseSeconds: party.pauseSeconds,
    contest: party.contest,
    locked: party.locked,
    hideDescriptions: party.hideDescriptions,
    generatedNames: party.generatedNames,
    hideLowerRanks: party.hideLowerRanks,
    group: party.group,
    dueAt: party.dueAt,
    isHost: false,
    membership: 'none',
    count: 0,
    standings: [],
  };
}

function buildPublicFields(stored: StoredParty, now: Timestamps): Partial<PartyView> {
  const { code, party, members, draw } = stored;
  const { open } = party;
  const round = getLatestRound(party);
  const standings = getStandings(stored);
  const convertTime = (time: number | undefined): number | undefined => time && toWallTime(time, now);
  const bye = standings.find(({ playerId }) => playerId === draw?.bye);
  const results = standings.flatMap((row) => {
    const result = members.get(row.playerId)?.results[round];
    return result ? { ...getIdentity(row), points: result.points, ms: result.ms } : [];
  });
  const scorers = results.filter((row) => row.points > 0 && row.playerId !== draw?.bye);
  return {
    joinCode: !party.group && isJoinCodeActive(party, now.wall) ? (party.joinCode ?? code) : undefined,
    maze: party.played.at(-1) === 'maze' ? formatRoundCode(code, round) : null,
    bye: bye && getIdentity(bye),
    finished: results.length,
    participantCount: standings.filter(({ playerId }) => isParticipant(draw, playerId)).length,
    best: open || round === 0 ? undefined : rankRows(scorers, (row) => row).slice(0, PODIUM_SIZE),
    startedAt: convertTime(open?.startedAt),
    endsAt: convertTime(open?.endsAt),
    closingAt: convertTime(open?.closingAt),
    nextAt: convertTime(party.nextAt),
    count: standings.length,
    standings: selectPublicRows(standings, party),
    assignedRounds: listAssignedRounds(stored),
  };
}

function selectPublicRows(standings: Standing[], party: Party): Standing[] {
  if (party.hideLowerRanks) return selectUpperRanks(standings);
  if (standings.length <= MAX_FULL_STANDINGS) return standings;
  return standings
    .slice(0, getLatestRound(party) > 0 ? LEADER_COUNT : PODIUM_SIZE)
    .map((row) => ({ ...row, description: '' }));
}

/** Returns undefined unless it is an assignment. A code round's `code` is `playerId`'s own race. */
export function listAssignedRounds({ code, party }: StoredParty, playerId?: string): PartyView['assignedRounds'] {
  if (party.dueAt === undefined) return undefined;
  return party.played.map((game, index) => {
    if (game === 'maze') return { game, code: formatRoundCode(code, index + 1) };
    return { game, code: playerId ? formatRoundCode(code, index + 1, encodeSoloTable(playerId)) : '' };
  });
}

/** Returns undefined if the member has no match in the latest round. */
function buildMatchFields(
  stored: StoredParty,
  matchGames: MatchGames,
  playerId: string,
): Partial<PartyView> | undefined {
  const { draw } = stored;
  const table = draw && findTable(draw, playerId);
  if (!draw || !table) return undefined;
  const code = formatRoundCode(stored.code, getLatestRound(stored.party), table);
  return {
    race: draw.game === 'race' ? code : undefined,
    match: { game: draw.game, code, pageUrl: matchGames.get(draw.game)?.getPageUrl?.(code) },
    team:
      draw.format === 'teams' ? { number: Number(table), members: listTableMembers(stored, draw, table) } : undefined,
  };
}

function buildHostFields(stored: StoredParty, matchGames: MatchGames): Partial<PartyView> {
  const { party, members } = stored;
  return {
    isHost: true,
    standings: getStandings(stored),
    availableGames: listRoundGames(matchGames),
    teams: stored.fixedTeams,
    removed: [...members].flatMap(([playerId, member]) =>
      isRemoved(member) && !member.isReplaced ? { playerId, ...getProfile(member, party) } : [],
    ),
    queue: party.ownMazes.filter(({ round }) => round > getLatestRound(party)),
    revision: party.revision,
    next: party.next,
  };
}

function getIdentity({ playerId, name, bot }: Standing): NonNullable<PartyView['bye']> {
  return { playerId, name, bot };
}
