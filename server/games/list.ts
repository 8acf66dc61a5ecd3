import type { Game } from '../engine/registry/game.ts';
import type { AnyDefinition } from '../matches/definition/definition.ts';
import { createHostedMatchGame, listHostableGames } from '../matches/hosted-game.ts';
import { restrictToAudience } from '../services/audience.ts';
import { createLadderGame } from '../services/ratings/ladder-game.ts';
import type { Services } from '../services/services.ts';
import { addGroups } from './group/game.ts';
import { readRosterGroup } from './group/rosters.ts';
import { createMazeGame } from './maze/game.ts';
import { createPartyGame, getPartyHosting } from './party/game.ts';
import { createPlayerGame } from './player/game.ts';
import { createRaceGame } from './race/game.ts';
import { createInvitationGame } from './race/invitation.ts';
import { createPuzzleGame } from './race/puzzle-game.ts';
import { createTeamGame } from './team/game.ts';

/**
 * The built-in games and those of `definitions`. Each may build on those before it. A player is forgotten in this order too, so that no race
 * reports them to a board that has already erased them.
 */
export function createBuiltInGames(engine: Services, definitions: AnyDefinition[] = []): Game[] {
  const options = { host: getPartyHosting, getPool: readRosterGroup };
  const race = createRaceGame(engine, options);
  const matchGames = [
    race,
    createTeamGame(engine, options),
    ...definitions.map((definition) => createHostedMatchGame(engine, definition, options)),
  ];
  const hostableGames = listHostableGames(engine, matchGames);
  const party = createPartyGame(engine, hostableGames);
  const games = [
    restrictToAudience(createMazeGame(engine, getPartyHosting), getPartyHosting, engine.db),
    ...matchGames,
    createInvitationGame(engine, race),
    createLadderGame(engine, matchGames),
    createPuzzleGame(engine),
    party,
    createPlayerGame(engine),
  ];
  const pooledGames = [...hostableGames.map(({ name }) => name), 'invitation'];
  return addGroups(engine, games, { parties: party.groupParties, pooledGames });
}
