import { Redis } from 'ioredis';
import { getErrorMessage, OperatorError } from '../../runtime/operator-error.ts';
import { createStoreBatcher } from '../core/batcher.ts';
import {
  type Commit,
  type CommitListener,
  type Dump,
  type Query,
  rejectInvalidCommit,
  type Snapshot,
  type Store,
  StoreUnavailable,
} from '../core/contract.ts';
import { Subscriptions } from '../core/subscriptions.ts';
import { Channels, parseEvents } from './channels.ts';
import { commitAll } from './commit.ts';
import { dumpPartition } from './dump.ts';
import { isReplica } from './info.ts';
import { DEADLINE_KEYS, HASH_PATTERN, parseHashKey } from './keys.ts';
import { Replication } from './replication.ts';
import { checkDurability, checkPermissions, checkServerKind } from './safety.ts';
import { readAll, SCRIPTS } from './scripts.ts';
import { Sentinels } from './sentinels.ts';
import { buildRedisOptions, ignoreErrors, ignoreSocketErrors, LONG_TIMEOUTS, type RedisSettings } from './settings.ts';

const MONITOR_INTERVAL_MS = 1000;
const OPEN_TIMEOUT_MS = 5000;

export class RedisStore implements Store {
  readonly location: string;
  readonly #settings: RedisSettings;
  readonly #redis: Redis;
  readonly #subscriber: Redis;
  readonly #sentinels: Sentinels | undefined;
  readonly #channels: Channels;
  readonly #subscriptions = new Subscriptions();
  readonly #reads = createStoreBatcher((queries: Query[]) => this.#read(queries).catch(this.#throwUnavailable));
  readonly #commits = createStoreBatcher((commits: Commit[]) => this.#commit(commits).catch(this.#throwUnavailable));
  readonly #throwUnavailable = (error: unknown): never => {
    throw new StoreUnavailable(
      getRedactedMessage(this.#redis.status === 'ready' ? error : (this.#connectionError ?? error)),
    );
  };
  /** The cause of the disconnection, which a failed command's error does not include. */
  #connectionError: unknown;
  /** For the currently connected Redis. It rejects if that Redis fails the durability check. */
  #replication: Promise<Replication> | undefined;
  /** As of the last batch. The commit script verifies it. */
  #isOnlyServer = false;
  #monitorTimer: NodeJS.Timeout | undefined;

  private constructor(settings: RedisSettings) {
    const { options, location } = buildRedisOptions(settings);
    this.location = location;
    this.#settings = settings;
    this.#channels = new Channels(options.db ?? 0);
    this.#redis = new Redis({ ...options, scripts: SCRIPTS });
    this.#subscriber = new Redis(options);
    this.#sentinels = options.sentinels ? new Sentinels(options) : undefined;
  }

  static async open(settings: RedisSettings): Promise<RedisStore> {
    const store = new RedisStore(settings);
    const { location } = store;
    try {
      await store.#connect();
      checkServerKind(await store.#redis.info(), location, settings.readOnly);
      if (settings.readOnly) return store;
      await checkPermissions(store.#redis, location);
      await store.#monitorConnections();
      return store;
    } catch (error) {
      await store.close();
      if (error instanceof OperatorError) throw error;
      const reason = getRedactedMessage(error).replace(/\.$/, '');
      throw new OperatorError(
        `Cannot use ${location} (${reason}): start it or correct --redis (REDIS_URL), or leave that out to use the embedded store.`,
      );
    }
  }

  get isFailoverSuspended(): boolean {
    return this.#sentinels?.isSuspended ?? false;
  }

  read(query: Query): Promise<Snapshot> {
    return this.#reads.add(query);
  }

  commit(commit: Commit): Promise<number | 'conflict'> {
    return rejectInvalidCommit(commit) ?? this.#commits.add(commit);
  }

  listDuePartitions(now: number, limit: number): Promise<string[]> {
    return this.#redis.listDue(DEADLINE_KEYS, now, limit).catch(this.#throwUnavailable);
  }

  async getTime(): Promise<number> {
    const [seconds, microseconds] = await this.#redis.time().catch(this.#throwUnavailable);
    return Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000);
  }

  listen(listener: CommitListener): void {
    this.#subscriptions.listener = listener;
    this.#subscriber.on('message', (channel: string, message: string) => {
      const partition = this.#channels.getPartition(channel);
      for (const { seq, event } of parseEvents(message)) listener.onCommit(partition, seq, event);
    });
    for (const client of [this.#redis, this.#subscriber]) client.on('ready', () => listener.reset());
  }

  async follow(partition: string): Promise<void> {
    const channels = this.#channels;
    this.#subscriptions.partitions.add(partition);
    await this.#subscriber
      .subscribe(channels.servers, channels.own, channels.getName(partition))
      .catch(this.#throwUnavailable);
  }

  unfollow(partition: string): void {
    this.#subscriptions.partitions.delete(partition);
    // This fails only on a lost connection, which ends all subscriptions anyway.
    this.#subscriber.unsubscribe(this.#channels.getName(partition)).catch(() => {});
  }

  async listPartitions(): Promise<string[]> {
    const scan = this.#redis.scanStream({ match: HASH_PATTERN, type: 'hash', count: 1000 });
    // SCAN can return a key twice.
    const partitions = new Set<string>();
    await scan
      .forEach((hashes: string[]) => {
        for (const hash of hashes) partitions.add(parseHashKey(hash));
      })
      .catch(this.#throwUnavailable);
    return [...partitions];
  }

  /** A large partition would exceed the main connection's timeout, so a server opens a separate connection. */
  async dump(partition: string): Promise<Dump> {
    if (this.#settings.longTimeouts) return dumpPartition(this.#redis, partition).catch(this.#throwUnavailable);
    const client = this.#redis.duplicate({ ...LONG_TIMEOUTS, retryStrategy: null, sentinelRetryStrategy: () => null });
    try {
      await ignoreErrors(client).connect();
      return await dumpPartition(client, partition);
    } catch (error) {
      return this.#throwUnavailable(error);
    } finally {
      ignoreSocketErrors(client).disconnect();
    }
  }

  async close(): Promise<void> {
    clearInterval(this.#monitorTimer);
    this.#sentinels?.close();
    for (const client of [this.#redis, this.#subscriber]) ignoreSocketErrors(client).disconnect();
  }

  /** A read waits for the replicas too, since a `stale` or a repeated join confirms an earlier write. */
  async #read(queries: Query[]): Promise<Snapshot[]> {
    const replication = await this.#replication;
    const snapshots = await readAll(this.#redis, queries);
    await replication?.confirm('read');
    return snapshots;
  }

  /** A single server skips pub/sub, which saves every event a round trip through Redis. */
  async #commit(commits: Commit[]): Promise<(number | 'conflict')[]> {
    const replication = await this.#replication;
    const publishes = !this.#isOnlyServer;
    const { isOnlyServer, results } = await commitAll(this.#redis, this.#channels, commits, publishes);
    this.#isOnlyServer = isOnlyServer;
    if (!results) return this.#commit(commits);
    if (!publishes) this.#subscriptions.notify(commits, results);
    if (results.some((result) => result !== 'conflict')) await replication?.confirm('write');
    return results;
  }

  /** Rejects at the first failure. Once connected, the clients reconnect indefinitely. */
  async #connect(): Promise<void> {
    const clients = [this.#redis, this.#subscriber];
    await new Promise((resolve, reject) => {
      setTimeout(reject, OPEN_TIMEOUT_MS, new Error('connection timed out')).unref();
      for (const client of clients) ignoreErrors(client).once('error', reject);
      Promise.all(clients.map((client) => client.connect())).then(resolve, reject);
    });
    this.#redis.on('error', (error) => {
      this.#connectionError = error;
    });
    this.#redis.on('ready', () => {
      this.#connectionError = undefined;
    });
  }

  async #monitorConnections(): Promise<void> {
    this.#redis.on('ready', () => {
      // This may be another primary. If the subscriber is still on the old one, it is not counted and would miss events.
      if (this.#subscriber.status === 'ready') this.#subscriber.disconnect(true);
      this.#inspectServer();
    });
    this.#monitorTimer = setInterval(() => {
      // ioredis stops reconnecting if a failover is announced while it is querying the Sentinels.
      for (const client of [this.#redis, this.#subscriber])
        if (client.status === 'end') client.connect().catch(() => {});
      const refreshed = this.#replication?.then(
        (replication) => replication.refresh(),
        () => this.#inspectServer(),
      );
      // The ping detects a half-open subscriber connection: with no reply, ioredis reconnects.
      void Promise.allSettled([refreshed, this.#subscriber.ping()]);
    }, MONITOR_INTERVAL_MS);
    this.#inspectServer();
    await this.#replication;
  }

  /** Runs on every new connection, since a Redis may restart with other settings, and a promoted replica has its own. */
  #inspectServer(): void {
    const redis = this.#redis;
    this.#replication = Promise.all([redis.info(), this.#sentinels?.discover()]).then(async ([info]) => {
      // A demoted primary needs no check: its first READONLY error causes a reconnection.
      const skipsCheck = this.#settings.skipRedisCheck || isReplica(info);
      const durability = skipsCheck ? { confirmsFsync: false } : await checkDurability(redis, info, this.location);
      return new Replication(redis, info, this.#sentinels, durability);
    });
    this.#replication.catch(() => {});
  }
}

/** Redis quotes a command that it does not know, and the first one that it is sent holds the password. */
function getRedactedMessage(error: unknown): string {
  return getErrorMessage(error).replace(/, with args beginning with.*/s, '');
}
