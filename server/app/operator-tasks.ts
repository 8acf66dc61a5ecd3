import type { PeriodicTasks } from '../engine/runtime/periodic-tasks.ts';
import { createDeletionPoller } from '../services/players/deletion-notices.ts';
import { logActions } from '../services/players/operator-actions.ts';
import { sweepIfDue } from '../services/players/retention.ts';
import type { Services } from '../services/services.ts';

const POLL_INTERVAL_MS = 500;
const RETENTION_POLL_INTERVAL_MS = 1000;

/** Polls the store for bans, operator actions and deleted players, and schedules the retention sweep. */
export function scheduleOperatorTasks(
  services: Services,
  tasks: PeriodicTasks,
  onDeletion: (isDeleted: (playerId: string) => boolean) => void,
): void {
  const { db, log, bans, catalogue, policy } = services;
  const pollDeletions = createDeletionPoller(db, onDeletion);
  tasks.schedule(POLL_INTERVAL_MS, () => Promise.all([bans.refresh(), logActions(db, log), pollDeletions()]));
  const { keepDays } = policy;
  if (keepDays)
    tasks.schedule(RETENTION_POLL_INTERVAL_MS, () => sweepIfDue(services, catalogue, keepDays, tasks.stopping));
}
