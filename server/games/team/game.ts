import { createHostedMatchGame } from '../../matches/hosted-game.ts';
import type { MatchGame } from '../../matches/match-game.ts';
import type { Services } from '../../services/services.ts';
import { teamDefinition } from './definition.ts';

export function createTeamGame(services: Services, options: Parameters<typeof createHostedMatchGame>[2]): MatchGame {
  return { ...createHostedMatchGame(services, teamDefinition, options), pages: ['team', 't/*'] };
}
