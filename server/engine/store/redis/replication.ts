import type { Redis } from 'ioredis';
import { STORE_TIMEOUT_MS, StoreUnavailable } from '../core/contract.ts';
import { getInfoField, listReplicaLags, requiresReplica } from './info.ts';
import { FENCE_KEY } from './keys.ts';
import { type Durability, waitForFsync } from './safety.ts';
import type { Primary, Sentinels } from './sentinels.ts';

/** The timeout of each wait: for an fsync, for all replicas, and then for any one replica. */
const WAIT_TIMEOUT_MS = STORE_TIMEOUT_MS / 3;

/** A replica acknowledges every second, so one that has been silent for longer is not waited for. */
const MAX_LAG_SECONDS = 1;

/**
 * The replicas of the primary behind one connection. Sentinel may promote any of them without checking that it has the
 * primary's writes. So a result is confirmed only when every replica has it, or one has it and failover is suspended.
 */
export class Replication {
  readonly #redis: Redis;
  readonly #sentinels: Sentinels | undefined;
  readonly #primary: Primary;
  readonly #durability: Durability;
  /** How many replicas to wait for. */
  #responsiveCount = 0;
  /** How many replicas the Sentinels could choose from. Infinity until they have been asked. */
  #candidateCount = Infinity;
  #isRefreshing = false;

  constructor(redis: Redis, info: string, sentinels: Sentinels | undefined, durability: Durability) {
    this.#redis = redis;
    this.#sentinels = sentinels;
    this.#durability = durability;
    const { remoteAddress, remotePort } = redis.stream;
    this.#primary = { runId: getInfoField(info, 'run_id'), address: `${remoteAddress}:${remotePort}` };
    this.#countResponsive(info);
  }

  /** Counts the replicas again, and resumes failover if all have caught up. */
  async refresh(): Promise<void> {
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    try {
      this.#countResponsive(await this.#redis.info('replication'));
      if (this.#sentinels) await this.#resumeFailoverIfReplicated(this.#sentinels);
    } finally {
      this.#isRefreshing = false;
    }
  }

  /**
   * Resolves once no crash or failover can undo what this connection has just read or written.
   * WAIT covers only the connection's own writes, so a read is followed by a write to `FENCE_KEY`.
   */
  async confirm(operation: 'read' | 'write'): Promise<void> {
    const redis = this.#redis;
    const { confirmsFsync } = this.#durability;
    if (this.#responsiveCount === 0 && !confirmsFsync) return;
    let [, isOnDisk, copyCount] = await Promise.all([
      operation === 'read' && redis.incr(FENCE_KEY),
      !confirmsFsync || waitForFsync(redis, WAIT_TIMEOUT_MS),
      this.#responsiveCount > 0 ? redis.wait(this.#responsiveCount, WAIT_TIMEOUT_MS) : undefined,
    ]);
    if (!isOnDisk) throw new StoreUnavailable('Redis has not confirmed that the write is on disk.');
    if (copyCount === undefined) return;
    copyCount ||= await redis.wait(1, WAIT_TIMEOUT_MS);
    if (copyCount === 0) throw new StoreUnavailable('No replica has confirmed the write.');
    this.#responsiveCount = copyCount;
    if (!this.#sentinels || copyCount >= this.#candidateCount) return;
    // Checked after every write: another server may have resumed failover, or the missing replica may have been promoted.
    const status = await this.#sentinels.getStatus(this.#primary);
    this.#candidateCount = status.replicaCount;
    if (copyCount < status.replicaCount && !status.isSuspended) await this.#sentinels.suspendFailover(this.#primary);
  }

  async #resumeFailoverIfReplicated(sentinels: Sentinels): Promise<void> {
    const { replicaCount, isPartlySuspended } = await sentinels.getStatus(this.#primary);
    this.#candidateCount = replicaCount;
    if (!isPartlySuspended || this.#responsiveCount < replicaCount || !(await this.#isReplicated(replicaCount))) return;
    await sentinels.setSuspended(false);
    // Another server may have confirmed a write without a replica after the first check, relying on the suspension.
    if (!(await this.#isReplicated(replicaCount).catch(() => false))) await sentinels.setSuspended(true);
  }

  /** Returns whether `replicaCount` replicas have every write so far, from any connection. */
  async #isReplicated(replicaCount: number): Promise<boolean> {
    const redis = this.#redis;
    const [, copyCount] = await Promise.all([redis.incr(FENCE_KEY), redis.wait(replicaCount, WAIT_TIMEOUT_MS)]);
    return copyCount >= replicaCount;
  }

  #countResponsive(info: string): void {
    const lags = listReplicaLags(info);
    const minimum = lags.length > 0 || requiresReplica(info) ? 1 : 0;
    this.#responsiveCount = Math.max(minimum, lags.filter((lag) => lag <= MAX_LAG_SECONDS).length);
  }
}
