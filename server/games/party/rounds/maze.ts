// A round that is one maze for all members.
import { formatRoundCode } from '../../../../shared/games/party/codes.ts';
import type { Database } from '../../../engine/transactions/database.ts';
import type { Key } from '../../../engine/transactions/records.ts';
import type { Transaction } from '../../../engine/transactions/transaction.ts';
import type { Hosting } from '../../../services/hosting.ts';
import {
  createHostedMaze,
  eraseHostedPlan,
  forgetHostedPlayer,
  generatePlan,
  getHostedPlanKey,
  type Plan,
  setRanked,
} from '../../maze/for-hosts.ts';
import { getLatestRound, getPartyPartition } from '../dao/party.ts';
import type { StoredParty } from '../dao/reader.ts';
import { createHosting } from './hosting.ts';
import type { RoundContext, RoundKind } from './kind.ts';

/** A maze that the host wrote, until its round starts. */
export function getQueuedPlanKey(round: number): Key<Plan> {
  return `queued/${round}`;
}

export const MAZE_ROUND: RoundKind = {
  async open(context, seed) {
    const { tx, round, stored } = context;
    const [ownPlan] = await tx.get(getQueuedPlanKey(round));
    const plan = ownPlan ?? (await generatePlan(stored.party.difficulty, seed));
    if (ownPlan) tx.put(getQueuedPlanKey(round), undefined);
    createHostedMaze(...getMazeArguments(context), plan, ownPlan && stored.party.hostId);
  },
  forgetMember: (context, playerId) => forgetHostedPlayer(...getMazeArguments(context), playerId),
  setRemoved: (context, playerId, isRemoved) => setRanked(...getMazeArguments(context), playerId, !isRemoved),
};

/** Returns the plans of the mazes that the host wrote, queued or played, by round. */
export async function readOwnPlans(db: Database, { code, party }: StoredParty): Promise<Map<number, Plan>> {
  const rounds = party.ownMazes.map(({ round }) => round);
  const keys = rounds.map((round) =>
    round > getLatestRound(party)
      ? getQueuedPlanKey(round)
      : getHostedPlanKey(formatRoundCode(code, round), createHosting(code, round)),
  );
  const { values: plans } = await db.read(getPartyPartition(code), keys);
  return new Map(plans.flatMap((plan, index) => (plan ? [[rounds[index] as number, plan]] : [])));
}

/** Erases a maze that the host wrote, queued or played. The points scored in it remain. */
export function eraseOwnMaze(context: RoundContext): void {
  context.tx.put(getQueuedPlanKey(context.round), undefined);
  eraseHostedPlan(...getMazeArguments(context));
}

function getMazeArguments({ tx, stored, round }: RoundContext): [tx: Transaction, code: string, hosting: Hosting] {
  return [tx, formatRoundCode(stored.code, round), createHosting(stored.code, round)];
}
