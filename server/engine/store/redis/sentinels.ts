import { Redis, type RedisOptions } from 'ioredis';
import { getErrorMessage } from '../../runtime/operator-error.ts';
import { StoreUnavailable } from '../core/contract.ts';
import { splitIntoTuples } from './scripts.ts';
import { getSentinelOptions, ignoreErrors, ignoreSocketErrors } from './settings.ts';

/**
 * Added to a Sentinel's `down-after-milliseconds`, so that it never reports the primary as down. Any server can restore
 * the operator's value by subtracting it. The sum must fit in 31 bits, since Sentinel parses its file with `atoi`.
 */
const SUSPENSION_OFFSET_MS = 2_000_000_000;

const DOWN_AFTER = 'down-after-milliseconds';

export interface Primary {
  runId: string | undefined;
  /** As IP:PORT. */
  address: string;
}

export interface FailoverStatus {
  /** The most replicas that any Sentinel knows of. */
  replicaCount: number;
  /** The Sentinels that could still report the primary as down are fewer than the quorum. */
  isSuspended: boolean;
  /** At least one Sentinel is suspended. */
  isPartlySuspended: boolean;
  /** At least one Sentinel reports the primary as down, so a failover may be about to start. */
  isPrimaryDown: boolean;
}

/** A Sentinel's description of a primary or of another Sentinel. */
type Fields = Record<string, string | undefined>;

/** Connections to all Sentinels: the configured ones, and those that they know of. */
export class Sentinels {
  /** Whether failover was suspended at the last `getStatus`. */
  isSuspended = false;
  readonly #options: RedisOptions;
  readonly #primaryName: string;
  readonly #clients = new Map<string, Redis>();
  /** Each client's first connection attempt. Until it settles, that Sentinel would count as unreachable. */
  readonly #firstAttempts: Promise<void>[] = [];
  #isClosed = false;

  constructor(options: RedisOptions) {
    this.#options = options;
    this.#primaryName = options.name ?? '';
  }

  /** Connects to every Sentinel that has no client yet. An unreachable one is retried in the background. */
  async discover(): Promise<void> {
    await Promise.all(this.#options.sentinels?.map(({ host, port }) => this.#connect(host, port)) ?? []);
    await this.#connectAll((await this.#queryAll((client) => this.#listPeers(client))).flat());
  }

  /**
   * Throws unless a majority replies, and every reply names `primary` with no failover in progress. All Sentinels are
   * queried, because at first only the one that received SENTINEL FAILOVER knows of it.
   */
  async getStatus(primary: Primary): Promise<FailoverStatus> {
    const clientCount = this.#clients.size;
    await Promise.all(this.#firstAttempts);
    const replies = await this.#queryAll((client) =>
      Promise.all([client.call('SENTINEL', 'MYID'), this.#describePrimary(client), this.#listPeers(client)]),
    );
    // Sentinels discover each other during their first seconds, and the new ones must be queried too.
    await this.#connectAll(replies.flatMap(([, , peers]) => peers));
    if (this.#clients.size > clientCount) return this.getStatus(primary);
    // One Sentinel may have two clients, by host name and by address.
    const reports = [...new Map(replies.map(([id, report]) => [id, report])).values()];
    const listValues = (field: string): number[] => reports.map((report) => Number(report[field]));
    const sentinelCount = 1 + Math.max(0, ...listValues('num-other-sentinels'));
    if (2 * reports.length <= sentinelCount) {
      throw new StoreUnavailable('Too few Sentinels reply to determine whether a failover is in progress.');
    }
    for (const { flags, runid, ip, port } of reports) {
      // A Sentinel may know a primary by host name, and learns a restarted one's run id only after some seconds.
      const isSame = runid === primary.runId || `${ip}:${port}` === primary.address;
      if (!isSame || flags?.includes('failover_in_progress')) {
        throw new StoreUnavailable('The Sentinels are replacing the primary.');
      }
    }
    const suspendedCount = listValues(DOWN_AFTER).filter((ms) => ms >= SUSPENSION_OFFSET_MS).length;
    this.isSuspended = sentinelCount - suspendedCount < Math.min(...listValues('quorum'));
    return {
      replicaCount: Math.max(...listValues('num-slaves')),
      isSuspended: this.isSuspended,
      isPartlySuspended: suspendedCount > 0,
      isPrimaryDown: reports.some(({ flags }) => flags?.includes('s_down')),
    };
  }

  /** Resolves once the Sentinels cannot start an automatic failover of `primary`. */
  async suspendFailover(primary: Primary): Promise<void> {
    if ((await this.getStatus(primary)).isPrimaryDown) {
      throw new StoreUnavailable('A replica is missing, and a Sentinel reports the primary as down.');
    }
    const [error = 'too few Sentinels reply'] = await this.setSuspended(true);
    if ((await this.getStatus(primary)).isSuspended) return;
    throw new StoreUnavailable(`A replica is missing, and failover cannot be suspended: ${getErrorMessage(error)}`);
  }

  /** Suspends or resumes every reachable Sentinel. Returns the errors of the others. */
  async setSuspended(isSuspended: boolean): Promise<unknown[]> {
    const updates = [...this.#clients.values()].map(async (client) => {
      const currentMs = Number((await this.#describePrimary(client))[DOWN_AFTER]);
      const nextMs = (currentMs % SUSPENSION_OFFSET_MS) + (isSuspended ? SUSPENSION_OFFSET_MS : 0);
      if (nextMs !== currentMs) await client.call('SENTINEL', 'SET', this.#primaryName, DOWN_AFTER, nextMs);
    });
    return (await Promise.allSettled(updates)).flatMap((result) => (result.status === 'rejected' ? result.reason : []));
  }

  close(): void {
    this.#isClosed = true;
    for (const client of this.#clients.values()) ignoreSocketErrors(client).disconnect();
  }

  async #describePrimary(client: Redis): Promise<Fields> {
    return parseFields((await client.call('SENTINEL', 'MASTER', this.#primaryName)) as string[]);
  }

  async #listPeers(client: Redis): Promise<Fields[]> {
    return ((await client.call('SENTINEL', 'SENTINELS', this.#primaryName)) as string[][]).map(parseFields);
  }

  async #connectAll(sentinels: Fields[]): Promise<void> {
    await Promise.all(sentinels.map(({ ip, port }) => this.#connect(ip, Number(port))));
  }

  async #connect(host: string | undefined, port: number | undefined): Promise<void> {
    const address = `${host}:${port}`;
    if (this.#isClosed || this.#clients.has(address)) return;
    const client = new Redis({ ...getSentinelOptions(this.#options), host, port });
    const attempt = ignoreErrors(client)
      .connect()
      .catch(() => {});
    this.#clients.set(address, client);
    this.#firstAttempts.push(attempt);
    await attempt;
  }

  /** Returns the successful replies. A disconnected client fails at once. */
  async #queryAll<Reply>(query: (client: Redis) => Promise<Reply>): Promise<Reply[]> {
    const results = await Promise.allSettled([...this.#clients.values()].map(query));
    return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  }
}

function parseFields(namesAndValues: string[]): Fields {
  return Object.fromEntries(splitIntoTuples(2, namesAndValues));
}
