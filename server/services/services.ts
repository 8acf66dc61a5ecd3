import type { Engine, Game } from '../engine/registry/game.ts';
import type { Bans } from './moderation/bans.ts';
import type { Policy } from './moderation/policy.ts';
import type { Catalogue } from './players/catalogue.ts';
import type { PlayerDeletion } from './players/player-deletion.ts';
import type { ResultDispatcher } from './results/result-dispatcher.ts';

/** The engine and the services that every game shares. */
export interface Services extends Engine {
  policy: Policy;
  bans: Bans;
  results: ResultDispatcher;
  catalogue: Catalogue;
  playerDeletion: PlayerDeletion;
}

/** Creates the kinds of game that a server offers. */
export type Games = (services: Services) => Game[];
