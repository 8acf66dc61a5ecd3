import { PLAYER_REASONS } from '../../shared/engine/reasons.ts';
import { createRefusal } from '../../shared/engine/refusal.ts';
import type { Caller, Game } from '../engine/registry/game.ts';
import { rejectProfanity } from '../services/moderation/policy.ts';
import type { Services } from '../services/services.ts';

/** Returns `game` with each command first checked for a ban, and for profanity in its `name` and `description`. */
export function addCommandGuards(game: Game, { bans, policy }: Services): Game {
  const workers = Object.entries(game.workers).map(([command, work]) => {
    const isOpenToBanned = command === `${game.name}.look` || game.openToBanned?.includes(command);
    function runGuardedWorker(caller: Caller, payload: { name?: unknown; description?: unknown }): Promise<unknown> {
      if (!isOpenToBanned && bans.has(caller.playerId)) {
        throw createRefusal(PLAYER_REASONS, 'player_banned');
      }
      if (typeof payload.name === 'string') rejectProfanity(policy, 'name', payload.name);
      if (typeof payload.description === 'string') rejectProfanity(policy, 'description', payload.description);
      return work(caller, payload as never);
    }
    return [command, runGuardedWorker];
  });
  return { ...game, workers: Object.fromEntries(workers) };
}
