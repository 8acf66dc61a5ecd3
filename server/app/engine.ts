import type { Logger } from 'pino';
import { createErrorReporter } from '../engine/registry/errors.ts';
import { Registry } from '../engine/registry/registry.ts';
import type { Store } from '../engine/store/core/contract.ts';
import { Clock } from '../engine/transactions/clock.ts';
import { Database } from '../engine/transactions/database.ts';
import { Bans } from '../services/moderation/bans.ts';
import { type Policy, parsePolicy } from '../services/moderation/policy.ts';
import { Catalogue } from '../services/players/catalogue.ts';
import { ERASURE_TIMER, GameErasure } from '../services/players/game-erasure.ts';
import { PlayerDeletion } from '../services/players/player-deletion.ts';
import { RESULT_TIMER } from '../services/results/outbox.ts';
import { ResultDispatcher } from '../services/results/result-dispatcher.ts';
import type { Games, Services } from '../services/services.ts';
import { addCommandGuards } from './guard.ts';
import { migrateStore } from './migrate.ts';

export interface EngineSettings extends Partial<Policy> {
  games: Games;
  log: Logger;
  /** Milliseconds that never jump. Tests supply their own. */
  monotonicTime?: () => number;
  /** False for an operator's command, during which the games of a stopped server must stand still. */
  isServing?: boolean;
}

export interface OpenEngine {
  engine: Services;
  registry: Registry;
  clock: Clock;
}

/** Sets the games up on a store, and brings it to today's format. Servers and operators' commands both begin here. */
export async function openEngine(store: Store, settings: EngineSettings): Promise<OpenEngine> {
  const { games, log, monotonicTime, isServing } = settings;
  const policy = parsePolicy(settings);
  const clock = new Clock(store, monotonicTime, isServing);
  const db = Database.create(store, clock, (subject) => log.info(subject, 'game made'));
  const catalogue = new Catalogue(db);
  const report = createErrorReporter(log);
  const erasure = new GameErasure(db, catalogue, report);
  const playerDeletion = new PlayerDeletion(db, catalogue, erasure);
  const results = new ResultDispatcher(db, report);
  const engine = { db, log, report, policy, catalogue, playerDeletion, results, bans: new Bans(db) };
  const registry = new Registry(
    games(engine).map((game) => addCommandGuards(game, engine)),
    clock,
    {
      [RESULT_TIMER]: (subject) => results.deliverResults(subject),
      [ERASURE_TIMER]: (subject) => erasure.runDeferred(subject),
    },
  );
  for (const { name, stored } of registry.games) if (stored) catalogue.add(name, stored);
  await migrateStore(store, log);
  await clock.sendHeartbeat();
  await engine.bans.refresh();
  return { engine, registry, clock };
}
