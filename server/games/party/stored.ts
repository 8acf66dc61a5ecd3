import { formatCount } from '../../../shared/engine/count.ts';
import { forgetPresence } from '../../engine/presence/presence.ts';
import type { StoredGames } from '../../engine/registry/stored-games.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { blockMember } from './dao/admission.ts';
import {
  AWAY_IDS,
  FIXED_TEAMS,
  getMemberKey,
  isRemoved,
  JOINED_INDEX,
  releaseSeat,
  SEATED_INDEX,
  saveMember,
} from './dao/members.ts';
import { getDeadlineDelay, getPartyPartition, PARTY, type Party } from './dao/party.ts';
import type { Transition } from './progress.ts';
import { REPORT_TIMER } from './report.ts';
import { ignoreNotFound, type PartyRepository } from './repository.ts';
import type { RoundContext } from './rounds/kind.ts';
import { forEachRound } from './rounds/kinds.ts';
import { eraseOwnMaze } from './rounds/maze.ts';

const SEATED_COUNT_RANGE = { index: SEATED_INDEX, count: { above: -1, below: Number.MAX_SAFE_INTEGER } };
const LAST_SEATED_RANGE = { index: SEATED_INDEX, skip: 0, take: 1 };

/** Lists and erases parties. */
export function createStoredParties(db: Database, parties: PartyRepository): StoredGames {
  return {
    async describe(db, code) {
      const { values, lists } = await db.read(
        getPartyPartition(code),
        [PARTY],
        [SEATED_COUNT_RANGE, LAST_SEATED_RANGE],
      );
      const [party] = values;
      if (!party) return undefined;
      const [[seatedCount], [lastSeated]] = lists;
      const { rounds, games, contest, createdAt, changedAt } = party;
      return {
        title: `${contest ? 'Contest' : 'Party'} of ${formatCount(rounds, 'round')}: ${[...new Set(games)].join(', ')}`,
        players: seatedCount?.score ?? 0,
        createdAt,
        activeAt: Math.max(changedAt, lastSeated?.score ?? 0),
        isRunning: getDeadlineDelay(party, db.now()) < Infinity || undefined,
      };
    },

    async listPlayers(code) {
      const stored = (await parties.reader.read(db, code))?.stored;
      if (!stored) return [];
      const { hostId, changedAt: at } = stored.party;
      const members = [...stored.members].map(([playerId, { name, description, joinedAt }]) => {
        return { playerId, name, description, at: joinedAt, owns: playerId === hostId || undefined };
      });
      return hostId && !stored.members.has(hostId) ? [{ playerId: hostId, at, owns: true }, ...members] : members;
    },

    async forget(code, playerId) {
      const forgetPlayer: Transition = async (context) => {
        const { party } = context.stored;
        await forgetMember(context, playerId);
        return playerId === party.hostId ? forgetHost(context) : { ...party };
      };
      await parties
        .deleteIf(db, code, ({ stored, round }) => round === 0 && stored.party.hostId === playerId)
        .then(() => parties.update(db, code, forgetPlayer, { affectsAllRounds: true }))
        .catch(ignoreNotFound);
    },

    delete: (code) => parties.deleteIf(db, code, () => true).catch(ignoreNotFound),
  };
}

export async function forgetMember(context: RoundContext, playerId: string): Promise<void> {
  const { tx } = context;
  await forgetPresence(tx, playerId);
  const [member, awayIds, fixedTeams] = await tx.get(getMemberKey(playerId), AWAY_IDS, FIXED_TEAMS);
  if (!member) return;
  await forEachRound(context, async (kind, roundContext) => {
    if (isRemoved(member)) await kind.setRemoved?.(roundContext, playerId, false);
    await kind.forgetMember(roundContext, playerId);
  });
  if (isRemoved(member) && !member.isReplaced) await blockMember(tx, playerId, member);
  const omitPlayer = (playerIds: string[]): string[] => playerIds.filter((id) => id !== playerId);
  tx.put(AWAY_IDS, awayIds && omitPlayer(awayIds));
  tx.put(FIXED_TEAMS, fixedTeams?.map(omitPlayer));
  releaseSeat(tx, member);
  saveMember(tx, playerId, undefined);
  tx.index('remove', JOINED_INDEX, playerId);
}

/** Ends the party, since nobody can run it. The members' results remain. */
function forgetHost(context: RoundContext): Party {
  const { party } = context.stored;
  for (const { round } of party.ownMazes) eraseOwnMaze({ ...context, round });
  context.tx.setTimer(REPORT_TIMER, 0);
  const ending = { open: undefined, nextAt: undefined, podiumAt: undefined, podium: true };
  return { ...party, ...ending, hostId: undefined, rounds: context.round, ownMazes: [] };
}
