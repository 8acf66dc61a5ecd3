// What a host does with the matches in its partition, besides playing them.
import { SPECTATOR_ID } from '../../engine/broadcast/topic.ts';
import type { Timestamps } from '../../engine/transactions/clock.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import type { HostedTable } from '../../services/hosting.ts';
import { forgetInState } from '../rules/forget.ts';
import type { MatchRecord } from '../rules/record.ts';
import { migrateRecord } from '../rules/state.ts';
import { buildView, type FullView } from '../rules/views.ts';
import { loadHostedMatch } from './hosted.ts';
import type { MatchStore } from './match-store.ts';

/** Returns the spectators' view of a table. `stored` is the record at `store.locate(code).key`. Without one, it runs `setup`. */
export async function buildHostedView(
  store: MatchStore,
  code: string,
  stored: MatchRecord | undefined,
  table: HostedTable,
  time: Timestamps,
): Promise<FullView> {
  const environment = store.createEnvironment(time);
  const record = await loadHostedMatch(environment, stored && migrateRecord(store.definition, stored), table);
  return buildView(environment, { code, seq: 0, record }, SPECTATOR_ID);
}

/** Erases what a hosted match's state holds about the player. Its seats hold nothing. */
export async function forgetHostedPlayer(
  store: MatchStore,
  tx: Transaction,
  code: string,
  playerId: string,
  time: Timestamps,
): Promise<void> {
  const { key } = store.locate(code);
  const [stored] = await tx.get(key);
  if (!stored || !JSON.stringify(stored).includes(playerId)) return;
  tx.put(key, await forgetInState(store.createEnvironment(time), migrateRecord(store.definition, stored), playerId));
}
