import { DAY_MS } from '../../../shared/engine/days.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { MAX_ASSIGNMENT_DAYS } from '../../../shared/games/group/limits.ts';
import { GROUP_REASONS } from '../../../shared/games/group/reasons.ts';
import { PARTY_CODE_PREFIX } from '../../../shared/games/party/codes.ts';
import { createOnce, deriveSeed } from '../../engine/transactions/create.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { addGame } from '../../services/players/players.ts';
import { addGroupParty } from '../group-records/dao.ts';
import { BLOCKLIST, createMemberSeed } from './dao/admission.ts';
import { reserveJoinCode } from './dao/join-codes.ts';
import { addMember, FIXED_TEAMS } from './dao/members.ts';
import { getNextGame, getPartyPartition, type Party, type Settings, saveParty } from './dao/party.ts';
import type { StoredParty } from './dao/reader.ts';
import type { MatchGames, RoundContext } from './rounds/kind.ts';
import { getRoundKind } from './rounds/kinds.ts';
import { getQueuedPlanKey, readOwnPlans } from './rounds/maze.ts';

export type NewParty = Settings & Pick<Party, 'seed' | 'hostId' | 'group' | 'dueAt' | 'date'>;

/** With `previous`, the new party has its members, removals, fixed teams and the mazes that its host wrote. */
export function createParty(
  db: Database,
  matchGames: MatchGames,
  seed: string,
  fields: NewParty,
  previous?: StoredParty,
): Promise<string> {
  const { hostId, group, dueAt, date, rounds } = fields;
  return createOnce(db, { game: 'party', letter: PARTY_CODE_PREFIX }, seed, async (tx, code, now) => {
    if (dueAt !== undefined) validateAssignment(fields, dueAt - now.wall);
    if (hostId) await addGame(db, hostId, { game: 'party', code }, { owns: true });
    // A group's members find its parties on the group's page.
    const joinCode = group ? undefined : await reserveJoinCode(db, code);
    const ownMazes = previous ? await copyParty(db, tx, previous, code, now.wall) : [];
    let party: Party = {
      ...fields,
      joinCode,
      revision: 0,
      played: [],
      ownMazes,
      createdAt: now.wall,
      changedAt: now.wall,
    };
    if (dueAt !== undefined) party = await openAllRounds({ db, tx, now, matchGames }, code, party);
    if (group) await addGroupParty(db, group, { party: code, createdAt: now.wall, rounds, dueAt, date });
    saveParty(tx, party, now);
  });
}

function validateAssignment({ group, games, contest }: NewParty, remainingMs: number): void {
  if (!group || contest || games.some((game) => game !== 'maze' && game !== 'code')) {
    throw createRefusal(GROUP_REASONS, 'group_assignment_needs_group');
  }
  if (remainingMs <= 0 || remainingMs > MAX_ASSIGNMENT_DAYS * DAY_MS) {
    throw createRefusal(GROUP_REASONS, 'group_invalid_due_time', { maxDays: MAX_ASSIGNMENT_DAYS });
  }
}

/** An assignment is a party whose rounds are all open from its creation until `dueAt`. */
async function openAllRounds(
  context: Omit<RoundContext, 'stored' | 'round'>,
  code: string,
  initial: Party,
): Promise<Party> {
  let party = initial;
  for (let round = 1; round <= initial.rounds; round++) {
    const game = getNextGame(party) ?? 'maze';
    const stored = {
      code,
      party,
      members: new Map(),
      draw: undefined,
      fixedTeams: undefined,
      awayIds: new Set<string>(),
    };
    await getRoundKind(game).open({ ...context, stored, round }, deriveSeed(party.seed, String(round)), new Set());
    party = { ...party, played: [...party.played, game] };
  }
  return { ...party, roundSeconds: null, open: { startedAt: context.now.game } };
}

/** Copies the records of `source` to the new party with `code`. Returns its `ownMazes`. */
async function copyParty(
  db: Database,
  tx: Transaction,
  source: StoredParty,
  code: string,
  joinedAt: number,
): Promise<Party['ownMazes']> {
  await Promise.all([...source.members.keys()].map((playerId) => addGame(db, playerId, { game: 'party', code })));
  for (const [playerId, member] of source.members) {
    addMember(tx, playerId, {
      ...member,
      joinedAt,
      firstRound: undefined,
      inheritedRounds: undefined,
      seed: createMemberSeed(),
      results: {},
    });
  }
  tx.put(FIXED_TEAMS, source.fixedTeams);
  tx.put(BLOCKLIST, (await db.read(getPartyPartition(source.code), [BLOCKLIST])).values[0]);
  const plans = await readOwnPlans(db, source);
  for (const [round, plan] of plans) tx.put(getQueuedPlanKey(round), plan);
  return source.party.ownMazes.filter(({ round }) => plans.has(round));
}
