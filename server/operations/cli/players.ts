// `mazemind forget`, `ban` and `unban`
import { setTimeout } from 'node:timers/promises';
import type { StoreSettings } from '../../engine/store/open.ts';
import type { FoundPlayer } from '../../services/players/find.ts';
import { hasPendingActions, recordAction } from '../../services/players/operator-actions.ts';
import { runOperation } from './operate.ts';
import { describePlayer, resolvePlayer } from './resolve-player.ts';

/** A running server logs an action well within this many polls. */
const MAX_LOG_POLLS = 20;
const LOG_POLL_INTERVAL_MS = 50;

export function runForget(query: string, settings: StoreSettings): Promise<void> {
  return runOperation(settings, async ({ engine: { db, playerDeletion } }) => {
    const player = await resolvePlayer(db, query);
    // Logged first, because the deletion removes the id from pending actions.
    await recordAction(db, { action: 'forget', playerId: player.playerId });
    for (let pollCount = 0; pollCount < MAX_LOG_POLLS && (await hasPendingActions(db)); pollCount++)
      await setTimeout(LOG_POLL_INTERVAL_MS);
    const deferredGames = await playerDeletion.forget(player.playerId);
    console.log(`Forgot ${describePlayer(player)}: their name, description, mazes, scores and rating are erased.`);
    if (deferredGames.length === 0) return;
    const codes = deferredGames.map(({ game, code }) => `${game} ${code}`).join(', ');
    console.log(`The servers that have these games’ rules will erase the player from them: ${codes}.`);
  });
}

export function runBan(query: string, settings: StoreSettings, action: 'ban' | 'unban'): Promise<void> {
  return runOperation(settings, async ({ engine: { db, bans } }) => {
    // A ban outlasts the player's record.
    const player = bans.has(query.trim())
      ? await resolvePlayer(db, query).catch(() => createPlaceholderPlayer(query))
      : await resolvePlayer(db, query);
    const isBan = action === 'ban';
    if (!(await bans.set(player.playerId, isBan))) {
      return console.log(`Nothing changed: ${describePlayer(player)} is ${isBan ? 'already' : 'not'} banned.`);
    }
    await recordAction(db, { action, playerId: player.playerId });
    console.log(
      isBan ? `Banned ${describePlayer(player)} from playing and creating.` : `Unbanned ${describePlayer(player)}.`,
    );
  });
}

function createPlaceholderPlayer(query: string): FoundPlayer {
  return { playerId: query.trim(), profile: { at: 0 } };
}
