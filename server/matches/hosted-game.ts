import { restrictToAudience } from '../services/audience.ts';
import type { Host, HostableGame } from '../services/hosting.ts';
import type { Services } from '../services/services.ts';
import type { AnyDefinition } from './definition/definition.ts';
import { createMatchGame, type MatchGame, type MatchGameOptions } from './match-game.ts';
import type { MatchRecord } from './rules/record.ts';
import { buildHostedView, forgetHostedPlayer } from './storage/host-access.ts';

/** As `createMatchGame`, with the matches whose codes belong to `options.host` limited to their audience. */
export function createHostedMatchGame(
  services: Services,
  definition: AnyDefinition,
  options: MatchGameOptions & { host: Host },
): MatchGame {
  return restrictToAudience(createMatchGame(services, definition, options), options.host, services.db);
}

/** Returns the host's interface to each of `games` that has seats. */
export function listHostableGames({ db }: Services, games: MatchGame[]): HostableGame[] {
  return games.flatMap(({ name, matches }): HostableGame[] => {
    const { seats, getPageUrl } = matches.definition;
    if (!seats) return [];
    return [
      {
        name,
        seats,
        getPageUrl,
        buildSpectatorView: (code, record, table) =>
          buildHostedView(matches, code, record as MatchRecord, table, db.now()),
        forgetPlayer: (tx, code, playerId) => forgetHostedPlayer(matches, tx, code, playerId, db.now()),
      },
    ];
  });
}
