import type { Key } from '../../engine/transactions/records.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import type { MigrationContext } from '../context.ts';
import { migrateRoundMaze } from './maze.ts';

/** Format 2's defaults, for settings that format 1 lacks. */
const DEFAULT_SETTINGS = {
  rounds: 5,
  roundSeconds: 120,
  difficulty: 'normal',
  games: ['maze'],
  pauseSeconds: null,
  contest: false,
  locked: false,
  hideDescriptions: false,
  generatedNames: false,
};

interface PartyRecord extends Partial<typeof DEFAULT_SETTINGS> {
  hostId?: string;
  changedAt: number;
  open?: object;
  next?: string;
  /** Format 1 only: the number of rounds that have started. */
  round?: number;
}

/** A member in format 1. */
interface Guest {
  name: string;
  description: string;
  bot: boolean;
  removed?: boolean;
  results: Record<number, { score: number; ms: number }>;
}

export const PARTY: Key<PartyRecord> = 'party';

const GUEST_PREFIX: Key<Guest> = 'guest/';
const GUEST_INDEX = 'members';

export async function migrateParties(context: MigrationContext): Promise<void> {
  await context.forEachPartition('party', (partition) => migrateParty(context, partition));
}

/** In format 1 every round is a maze. The party's record is rewritten last, so an interrupted run starts again. */
async function migrateParty(context: MigrationContext, partition: string): Promise<void> {
  const { db } = context;
  const { values, lists } = await db.read(partition, [PARTY], [{ index: GUEST_INDEX, join: GUEST_PREFIX, min: 0 }]);
  const [party] = values;
  if (party?.round === undefined) return;
  const { hostId, open, changedAt, next, round: roundCount } = party;
  const ownMazes: { round: number; title: string }[] = [];
  for (let round = 1; round <= roundCount; round++) {
    const title = await migrateRoundMaze(context, partition, round);
    if (title !== undefined) ownMazes.push({ round, title });
  }

  const stored = Object.entries(party).filter(([name]) => name in DEFAULT_SETTINGS);
  const settings = { ...DEFAULT_SETTINGS, ...Object.fromEntries(stored) };
  await db.transact(partition, (tx) => {
    for (const [seat, { member, value }] of lists[0].toReversed().entries()) {
      replaceGuest(tx, member, value, seat, changedAt);
    }
    tx.put<object>('party', {
      ...settings,
      hostId,
      revision: 0,
      played: Array(roundCount).fill('maze'),
      open,
      podium: !open && roundCount === settings.rounds,
      ownMazes,
      createdAt: changedAt,
      changedAt,
      next,
    });
    tx.index('add', 'version', 'version', 1);
    // Each handler checks whether it is due, and sets its timer again if not.
    for (const timer of ['advance', 'expire']) tx.setTimer(timer, 0);
  });
}

function replaceGuest(tx: Transaction, playerId: string, guest: Guest, seat: number, joinedAt: number): void {
  const { name, description, bot, removed } = guest;
  const results = Object.fromEntries(
    Object.entries(guest.results).map(([round, { score, ms }]) => [round, { points: score, ms }]),
  );
  const member = { name, description, bot, alias: seat, seat: removed ? undefined : seat, joinedAt, results };
  tx.put(GUEST_PREFIX + playerId, undefined);
  tx.index('remove', GUEST_INDEX, playerId);
  tx.put(`member/${playerId}`, member);
  tx.index('rank', 'joined', playerId, 0);
  if (removed) return;
  tx.put(`seat/${seat}`, true);
  tx.index('set', 'seated', playerId, joinedAt);
}
