import type { Parsed } from '../../../shared/engine/commands.ts';
import { DAYS_PER_WEEK, PLAYER_COMMANDS, type PlayerView } from '../../../shared/games/player/protocol.ts';
import type { Caller, Game, Workers } from '../../engine/registry/game.ts';
import { PLAYER, readProfile } from '../../services/players/dao.ts';
import { FORGET_TIMER } from '../../services/players/player-deletion.ts';
import { renamePlayer } from '../../services/players/players.ts';
import type { Services } from '../../services/services.ts';
import { readRaceRecord } from '../race/history.ts';
import { readHistory } from './history.ts';
import { listOwnGroups, listOwnMazes, listOwnParties } from './lists.ts';

export function createPlayerGame({ log, catalogue, playerDeletion, policy }: Services): Game {
  async function buildView(
    { playerId, db }: Caller,
    query: Parsed<'player.look'> = { days: DAYS_PER_WEEK },
  ): Promise<PlayerView> {
    const [profile, history, races, mazes, parties, groups] = await Promise.all([
      readProfile(db, playerId),
      readHistory(db, playerId, query),
      readRaceRecord(db, playerId),
      listOwnMazes(db, catalogue, playerId),
      listOwnParties(db, catalogue, playerId),
      listOwnGroups(db, playerId),
    ]);
    return {
      kind: 'player',
      playerId,
      name: profile?.name,
      description: profile?.description,
      ...races,
      ...history,
      mazes,
      parties,
      groups,
      policy: { publishing: policy.publishing, keepDays: policy.keepDays, groupsOnly: policy.groupsOnly },
    };
  }

  const workers: Workers<'player'> = {
    'player.look': buildView,
    async 'player.rename'(caller, displayProfile) {
      await renamePlayer(caller.db, caller.playerId, displayProfile);
      return buildView(caller);
    },
    async 'player.forget'(caller) {
      const { playerId, db } = caller;
      if (await readProfile(db, playerId)) {
        log.info({ playerId }, 'player asked to be forgotten');
        await playerDeletion.forget(playerId);
      }
      return buildView(caller);
    },
  };
  return {
    name: PLAYER,
    commands: PLAYER_COMMANDS,
    pages: ['games', 'history', 'privacy'],
    openToBanned: ['player.forget'],
    workers,
    timers: { [FORGET_TIMER]: (playerId) => playerDeletion.resume(playerId) },
  };
}
