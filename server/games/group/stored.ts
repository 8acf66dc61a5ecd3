import type { StoredGames } from '../../engine/registry/stored-games.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { readGroup } from '../group-records/dao.ts';
import { ignoreNotFound } from '../party/for-groups.ts';
import { type GroupRepository, removePlayer } from './repository.ts';

/** Lists and erases groups. */
export function createStoredGroups(db: Database, groups: GroupRepository): StoredGames {
  return {
    async describe(callerDb, code) {
      const snapshot = await readGroup(callerDb, code);
      if (!snapshot) return undefined;
      const { title, createdAt, changedAt } = snapshot.group;
      const members = [...snapshot.members.values()];
      return {
        title,
        players: members.length,
        createdAt,
        activeAt: Math.max(changedAt, ...members.map(({ activeAt }) => activeAt)),
      };
    },

    async listPlayers(code) {
      const snapshot = await readGroup(db, code);
      if (!snapshot) return [];
      const { group, members } = snapshot;
      const owners = group.ownerIds.map((playerId) => ({ playerId, at: group.changedAt, owns: true }));
      const players = [...members.values()].flatMap(({ playerIds, name, activeAt }) =>
        playerIds.map((playerId) => ({ playerId, name, at: activeAt })),
      );
      return [...owners, ...players];
    },

    /** A group of friends passes to its earliest member. A class without an owner is deleted. */
    async forget(code, playerId) {
      await groups
        .update(db, code, async (group, tx) => {
          const remaining = await removePlayer(tx, group, playerId);
          if (remaining.ownerIds.length > 0) return remaining;
          const members = [...((await readGroup(db, code))?.members.values() ?? [])];
          const friendIds = members.some(({ loginCode }) => loginCode)
            ? []
            : members.flatMap(({ playerIds }) => playerIds);
          return { ...remaining, ownerIds: friendIds.filter((id) => id !== playerId).slice(0, 1) };
        })
        .catch(ignoreNotFound);
    },

    delete: (code) => groups.update(db, code, (group) => ({ ...group, ownerIds: [] })).catch(ignoreNotFound),
  };
}
