import type { Logger } from 'pino';
import { Feed, TICK_MS } from '../engine/broadcast/feed.ts';
import { retainWorkerPool } from '../engine/compute/worker-pool.ts';
import { checkWebServer, type WebServer } from '../engine/http/mount.ts';
import { Limits } from '../engine/limits/limits.ts';
import { PresenceWriter } from '../engine/presence/presence.ts';
import { PeriodicTasks } from '../engine/runtime/periodic-tasks.ts';
import { Workload } from '../engine/runtime/workload.ts';
import { FrontController, type Parts } from '../engine/sockets/front-controller.ts';
import type { Store } from '../engine/store/core/contract.ts';
import { TimerRunner } from '../engine/timers/timer-runner.ts';
import { type Clock, HEARTBEAT_INTERVAL_MS } from '../engine/transactions/clock.ts';
import { playerExists } from '../services/players/players.ts';
import { type EndpointSettings, openEndpoint } from './endpoint.ts';
import { type EngineSettings, openEngine } from './engine.ts';
import { scheduleOperatorTasks } from './operator-tasks.ts';

const TIMER_POLL_MS = 50;
const LIMIT_SWEEP_MS = 5000;

export interface AttachSettings extends EndpointSettings, EngineSettings {
  onAnswer?: Parts['onAnswer'];
}

export interface AttachedServer {
  clock: Clock;
  gauges(): { connections: number; channels: number; serving: boolean };
  /** Answers the accepted commands, then closes every connection so that clients reconnect. The store stays open. */
  stop(): Promise<void>;
}

/** Serves under the base path of an HTTP or HTTPS server, which need not be listening yet and is never closed from here. */
export async function attachServer(http: WebServer, store: Store, settings: AttachSettings): Promise<AttachedServer> {
  checkWebServer(http);
  const { log, onAnswer } = settings;
  const { engine, registry, clock } = await openEngine(store, settings);
  const { db, report } = engine;
  const presence = new PresenceWriter(db, clock, report, (playerId) => playerExists(db, playerId));
  const workload = new Workload();
  const feed = new Feed({ store, presence, report }, workload, (subject) => registry.getTopic(subject));
  const timers = new TimerRunner(store, db, registry, report);
  const limits = new Limits();

  let serving = true;
  const endpoint = openEndpoint(http, settings, {
    db,
    registry,
    limits,
    report,
    isServing: () => serving,
    onConnection(socket, wire, identity) {
      controller.handleConnection(socket, wire, identity);
      if (!serving) socket.emit('store', { available: false });
    },
  });
  const { release } = endpoint;
  const controller = new FrontController({ db, registry, feed, limits, workload, release, report, onAnswer });
  clock.onChange = ({ outageMs, jumpMs }) => {
    if (outageMs > 0) log.warn({ ms: outageMs }, 'outage: running clocks get this time back');
    feed.reset();
    if (jumpMs === 0) return;
    log.warn({ ms: jumpMs }, 'clock changed');
    // Clients learn the time when they connect.
    endpoint.disconnectAll();
  };

  const releaseWorkerPool = retainWorkerPool();
  const tasks = new PeriodicTasks(report);
  tasks.schedule(TICK_MS, () => feed.tick());
  tasks.schedule(HEARTBEAT_INTERVAL_MS, createFailoverLogger(store, log));
  tasks.schedule(LIMIT_SWEEP_MS, () => limits.sweep());
  tasks.schedule(TIMER_POLL_MS, () => timers.startDue());
  scheduleOperatorTasks(engine, tasks, (isDeleted) => controller.notifyForgotten(isDeleted));
  tasks.schedule(HEARTBEAT_INTERVAL_MS, async () => {
    const wasServing = serving;
    serving = await clock.sendHeartbeat().then(
      () => true,
      (error) => {
        report(error);
        return false;
      },
    );
    if (serving === wasServing) return;
    if (serving) log.info('store available');
    // Spectators send no commands, so they would not otherwise notice.
    endpoint.emit('store', { available: serving });
  });

  return {
    clock,
    gauges: () => ({ connections: endpoint.getConnectionCount(), channels: feed.size, serving }),
    async stop() {
      await Promise.all([controller.drain(), tasks.stop().then(() => timers.drain())]);
      serving = false;
      await Promise.all([endpoint.close(), releaseWorkerPool()]);
    },
  };
}

/** Returns a task that logs each change of `store.isFailoverSuspended`. */
function createFailoverLogger(store: Store, log: Logger): () => void {
  let wasSuspended = false;
  return () => {
    const { isFailoverSuspended = false } = store;
    if (isFailoverSuspended === wasSuspended) return;
    wasSuspended = isFailoverSuspended;
    if (isFailoverSuspended) log.warn('failover suspended until every replica has caught up');
    else log.info('failover resumed');
  };
}
