// An operator's command runs in its own process. It queues an entry in the store, and a server logs it.
import type { Logger } from 'pino';
import { SYSTEM } from '../../engine/store/open.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';

const MAX_PENDING_ACTIONS = 1000;

/** Codes and ids only. */
export interface OperatorAction {
  action: string;
  game?: string;
  code?: string;
  playerId?: string;
}

const ACTIONS: Key<(OperatorAction & { at: string })[]> = 'actions';

export async function recordAction(db: Database, action: OperatorAction): Promise<void> {
  await db.transact(SYSTEM, async (tx, now) => {
    const [pending = []] = await tx.get(ACTIONS);
    tx.put(ACTIONS, [...pending, { ...action, at: new Date(now.wall).toISOString() }].slice(-MAX_PENDING_ACTIONS));
  });
}

export async function hasPendingActions(db: Database): Promise<boolean> {
  return (await db.read(SYSTEM, [ACTIONS])).values[0] !== undefined;
}

/** Of several servers, the one that dequeues an entry logs it. */
export async function logActions(db: Database, log: Logger): Promise<void> {
  const { value: actions = [] } = await db.transact(SYSTEM, async (tx) => {
    const [pending] = await tx.get(ACTIONS);
    if (pending) tx.put(ACTIONS, undefined);
    return pending;
  });
  for (const action of actions) log.info(action, 'operator action');
}

export async function removePlayerFromActions(db: Database, playerId: string): Promise<void> {
  await db.transact(SYSTEM, async (tx) => {
    const [pending] = await tx.get(ACTIONS);
    const anonymised = pending?.map((action) =>
      action.playerId === playerId ? { ...action, playerId: undefined } : action,
    );
    if (anonymised) tx.put(ACTIONS, anonymised);
  });
}
