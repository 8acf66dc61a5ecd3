import { PARTY_COMMANDS } from '../../../shared/games/party/protocol.ts';
import type { Game } from '../../engine/registry/game.ts';
import { requireAudience } from '../../services/audience.ts';
import type { HostableGame } from '../../services/hosting.ts';
import type { Services } from '../../services/services.ts';
import { GroupParties } from './for-groups.ts';
import { REPORT_TIMER, reportEndedRounds } from './report.ts';
import { ignoreNotFound, PartyRepository } from './repository.ts';
import { buildResultsTable } from './results-table.ts';
import { readAudience } from './rounds/hosting.ts';
import { createStoredParties } from './stored.ts';
import { createPartyTopic } from './topic.ts';
import { createPartyWorkers } from './workers.ts';

export { getPartyHosting } from './rounds/hosting.ts';

/** Each of `matchGames` can be a round. It must have been created with `getPartyHosting`. */
export function createPartyGame(
  { db, policy }: Services,
  matchGames: HostableGame[],
): Game & { groupParties: GroupParties } {
  const parties = new PartyRepository(db, new Map(matchGames.map((game) => [game.name, game])));
  return {
    name: 'party',
    groupParties: new GroupParties(db, parties),
    commands: PARTY_COMMANDS,
    pages: ['p/*'],
    creating: ['party.create', 'party.start', 'party.queue', 'party.again'],
    openToBanned: ['party.delete'],
    workers: createPartyWorkers(policy, parties),
    topic: (code) => createPartyTopic(db, parties, code),
    timers: {
      advance: (code) => parties.handleAdvanceTimer(code),
      expire: (code) => parties.handleExpireTimer(code),
      [REPORT_TIMER]: (code) => parties.transact(db, code, reportEndedRounds).catch(ignoreNotFound),
    },
    stored: createStoredParties(db, parties),
    routes: [
      {
        path: /^\/api\/parties\/(\w{1,32})\/results\.csv$/,
        cost: 5,
        async answer({ db, code, playerId }) {
          requireAudience(await readAudience(db, code, playerId), playerId);
          return { table: buildResultsTable((await parties.read(db, code)).stored, playerId) };
        },
      },
    ],
  };
}
