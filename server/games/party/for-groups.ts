// The party's exports for groups.
import { formatDate } from '../../../shared/engine/days.ts';
import { getDayClosingTime } from '../../../shared/games/daily/closing-time.ts';
import type { MemberRun, PartyReport } from '../../../shared/games/group/report.ts';
import { getDailyDifficulty } from '../../../shared/games/maze/codes.ts';
import { formatRoundCode } from '../../../shared/games/party/codes.ts';
import type { Row } from '../../../shared/games/race/code.ts';
import type { Caller } from '../../engine/registry/game.ts';
import { deriveSeed } from '../../engine/transactions/create.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { getHostedMatchKey } from '../../services/hosting.ts';
import { addGame } from '../../services/players/players.ts';
import { type Group, type GroupSnapshot, readGroup } from '../group-records/dao.ts';
import { decodeHostedRun, getHostedPlanKey, getHostedPlayerKey } from '../maze/for-hosts.ts';
import type { StoredRace } from '../race/records.ts';
import { createParty } from './creation.ts';
import { findTable, getDrawKey, getRoundPrefix, listTablePlayers } from './dao/draws.ts';
import { getMemberKey, saveMember } from './dao/members.ts';
import { getPartyPartition, type Party } from './dao/party.ts';
import type { StoredParty } from './dao/reader.ts';
import { joinParty } from './joining.ts';
import { ignoreNotFound, type PartyRepository } from './repository.ts';
import { createHosting } from './rounds/hosting.ts';
import type { RoundContext } from './rounds/kind.ts';
import { mergeSettings } from './settings.ts';
import { forgetMember } from './stored.ts';
import { listAssignedRounds } from './views.ts';

export type { RoundDetails } from './dao/round-results.ts';
export { ignoreNotFound };

export class GroupParties {
  readonly #db: Database;
  readonly #parties: PartyRepository;

  constructor(db: Database, parties: PartyRepository) {
    this.#db = db;
    this.#parties = parties;
  }

  /** Returns the code of the assignment that is the group's maze and code of the day. It has no host. */
  createDaily(db: Database, group: string, { hideLowerRanks }: Group): Promise<string> {
    const { matchGames } = this.#parties;
    const date = formatDate(db.now().wall);
    const settings = mergeSettings(
      { games: ['maze', 'code'], rounds: 2, difficulty: getDailyDifficulty(date), hideLowerRanks },
      matchGames,
    );
    return createParty(db, matchGames, deriveSeed(group, date), {
      ...settings,
      group,
      date,
      dueAt: getDayClosingTime(date),
    });
  }

  /** Joins the group's daily puzzles, and returns the caller's codes for them. */
  async joinDaily(caller: Caller, group: string, record: Group): Promise<{ maze?: string; race?: string }> {
    const { db, playerId } = caller;
    const { stored } = await this.#parties.read(db, await this.createDaily(db, group, record));
    await joinParty(this.#parties, caller, stored, { description: '' });
    const [maze, race] = listAssignedRounds(stored, playerId) ?? [];
    return { maze: maze?.code, race: race?.code };
  }

  /** Applies the group's names, removals, owners and `hideLowerRanks`. The commit also ends revoked subscriptions. */
  async sync(code: string): Promise<void> {
    const transition = async (context: RoundContext): Promise<Party> => {
      const snapshot = await readGroup(this.#db, context.stored.party.group ?? '');
      return snapshot ? applyGroup(context, snapshot) : context.stored.party;
    };
    await this.#parties
      .update(this.#db, code, transition, { affectsAllRounds: true, isActivity: false })
      .catch(ignoreNotFound);
  }

  delete(code: string): Promise<void> {
    return this.#parties.deleteIf(this.#db, code, () => true).catch(ignoreNotFound);
  }

  /** Returns undefined unless the party exists and belongs to `group`. */
  async readRuns(db: Database, code: string, group: string): Promise<PartyReport['rounds'] | undefined> {
    const stored = (await this.#parties.find(db, code))?.stored;
    if (stored?.party.group !== group) return undefined;
    return Promise.all(stored.party.played.map((game, index) => readRound(db, stored, index + 1, game)));
  }
}

async function applyGroup(context: RoundContext, { group, members }: GroupSnapshot): Promise<Party> {
  const { db, tx, stored } = context;
  for (const [playerId, { memberId = '', name: partyName, isRenamed }] of stored.members) {
    const name = members.get(memberId)?.name;
    if (name === undefined) await forgetMember(context, playerId);
    else if (name !== partyName && !isRenamed) {
      const [member] = await tx.get(getMemberKey(playerId));
      if (member) saveMember(tx, playerId, { ...member, name });
    }
  }
  const { hostId } = stored.party;
  const [firstOwnerId] = group.ownerIds;
  const party = { ...stored.party, hideLowerRanks: group.hideLowerRanks };
  if (!hostId || !firstOwnerId || group.ownerIds.includes(hostId)) return party;
  await addGame(db, firstOwnerId, { game: 'party', code: stored.code }, { owns: true });
  return { ...party, hostId: firstOwnerId };
}

/** Returns each of `playerIds`' guesses in a round, or an empty list if it is not a round of Mastermind. */
export async function readGuesses(
  db: Database,
  code: string,
  round: number,
  playerIds: string[],
): Promise<(Row[] | undefined)[]> {
  const partition = getPartyPartition(code);
  const [draw] = (await db.read(partition, [getDrawKey(round)])).values;
  if (draw?.game !== 'race') return [];
  const tables = playerIds.map((playerId) => findTable(draw, playerId) ?? '');
  const { values: races } = await db.read(
    partition,
    tables.map((table) => getHostedMatchKey(getRoundPrefix(round, table))),
  );
  return playerIds.map((playerId, index) => {
    const seat = listTablePlayers(draw, tables[index] ?? '').indexOf(playerId);
    const rows = (races[index] as StoredRace | undefined)?.state?.boards[seat]?.rows;
    return rows?.length ? rows : undefined;
  });
}

async function readRound(
  db: Database,
  { code, members }: StoredParty,
  round: number,
  game: string,
): Promise<PartyReport['rounds'][number]> {
  const playerIds = [...members.keys()];
  const [mazeCode, hosting] = [formatRoundCode(code, round), createHosting(code, round)];
  const playerKeys =
    game === 'maze' ? playerIds.map((playerId) => getHostedPlayerKey(mazeCode, hosting, playerId)) : [];
  const [plan, ...mazePlayers] = (
    await db.read(getPartyPartition(code), [getHostedPlanKey(mazeCode, hosting), ...playerKeys])
  ).values;
  const guesses = await readGuesses(db, code, round, playerIds);
  // A member who has changed cards has several records. The earliest with a result has the run that counts.
  const runs = new Map<string, MemberRun>();
  for (const [index, { memberId = '', results }] of [...members.values()].entries()) {
    const record = mazePlayers[index];
    const run = {
      memberId,
      points: results[round]?.points,
      maze: record ? decodeHostedRun(record) : undefined,
      guesses: guesses[index],
    };
    const hasPlayed = run.points !== undefined || run.maze || run.guesses;
    if (hasPlayed && runs.get(memberId)?.points === undefined) runs.set(memberId, run);
  }
  return { round, game, plan: plan?.maze, runs: [...runs.values()] };
}
