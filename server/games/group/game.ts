import { GROUP_COMMANDS, LOGIN_COMMANDS } from '../../../shared/games/group/protocol.ts';
import type { Game } from '../../engine/registry/game.ts';
import type { Services } from '../../services/services.ts';
import type { GroupParties } from '../party/for-groups.ts';
import { disablePublicPlay, isolateRosters } from './isolation.ts';
import { SYNC_TIMER } from './members.ts';
import { receiveResult } from './receiver.ts';
import { GroupRepository } from './repository.ts';
import { Rosters } from './rosters.ts';
import { createGroupRoutes } from './routes.ts';
import { createStoredGroups } from './stored.ts';
import { PRUNE_TIMER, pruneResults } from './upkeep.ts';
import { createGroupTopic } from './views.ts';
import { createGroupWorkers } from './workers.ts';

/** Returns `games`, confined for the members of rosters, and the games `group` and `login`. */
export function addGroups(
  services: Services,
  games: Game[],
  options: { parties: GroupParties; pooledGames: string[] },
): Game[] {
  const { db, catalogue, policy, results } = services;
  const groups = new GroupRepository({ ...options, db, catalogue });
  const rosters = new Rosters();
  const workers = createGroupWorkers(policy, groups, rosters);
  const getSecretCode: Game['getSecretCode'] = ({ loginCode, inviteCode }) =>
    (loginCode ?? inviteCode) as string | undefined;
  results.subscribe('groups', (result) => receiveResult(db, result));
  const groupGame: Game = {
    name: 'group',
    commands: GROUP_COMMANDS,
    workers,
    pages: ['groups', 'login', 'c/*', 'j/*', 'l/*'],
    creating: ['group.create'],
    openToBanned: ['group.leave', 'group.delete'],
    getSecretCode,
    topic: (code) => createGroupTopic(db, code),
    timers: { [SYNC_TIMER]: groups.sync, [PRUNE_TIMER]: (code) => pruneResults(db, code, policy.keepDays) },
    stored: createStoredGroups(db, groups),
    routes: createGroupRoutes(options.parties),
  };
  return [
    ...games
      .map((game) => (policy.groupsOnly ? disablePublicPlay(game, rosters) : game))
      .map((game) => isolateRosters(game, { ...options, rosters })),
    groupGame,
    { name: 'login', commands: LOGIN_COMMANDS, workers, getSecretCode },
  ];
}
