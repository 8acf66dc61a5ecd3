// Checks that a Redis can run the scripts and keeps every acknowledged write.
import { type Redis, ReplyError } from 'ioredis';
import { OperatorError } from '../../runtime/operator-error.ts';
import { getInfoField, isReplica, listReplicaLags, requiresReplica } from './info.ts';
import { FENCE_KEY, getDeadlinesKey } from './keys.ts';

/** One remedy for every append-only file setting, so that correcting one never reveals the next. */
const FSYNC_REMEDY = 'appendonly yes appendfsync always no-appendfsync-on-rewrite no';

/** Under `appendfsync everysec` one probe can coincide with the periodic fsync, but consecutive ones cannot. */
const FSYNC_PROBE_COUNT = 5;

export interface Durability {
  /** CONFIG is unavailable, so `no-appendfsync-on-rewrite` is unknown and WAITAOF must confirm every write. */
  confirmsFsync: boolean;
}

/** Throws unless the server is a standalone Redis 7 or newer. With `readOnly`, a replica is accepted. */
export function checkServerKind(info: string, location: string, readOnly = false): void {
  const version = getInfoField(info, 'redis_version') ?? '';
  if (Number.parseInt(version, 10) < 7) throw new OperatorError(`${location} is version ${version}: use 7 or newer.`);
  // Valkey calls the field server_mode.
  if (getInfoField(info, '(?:redis|server)_mode') === 'sentinel') {
    throw new OperatorError(
      `${location} is a Sentinel: give it to --sentinels, and the primary's name as --redis redis://NAME.`,
    );
  }
  if (getInfoField(info, 'cluster_enabled') === '1') {
    throw new OperatorError(
      `${location} is part of a Redis Cluster: use a single primary, with Sentinel for failover.`,
    );
  }
  if (isReplica(info) && !readOnly) throw new OperatorError(`${location} is a replica: point --redis at its primary.`);
}

/** Throws if the ACL user lacks ZCOUNT, since one read that needs it would fail its whole batch. */
export async function checkPermissions(redis: Redis, location: string): Promise<void> {
  await redis.zcount(getDeadlinesKey(''), 0, 0).catch((error: Error) => {
    if (!error.message.startsWith('NOPERM')) throw error;
    throw new OperatorError(`${location} denies this user ZCOUNT: give it the permissions in deploy/redis.conf.`);
  });
}

/** Throws if the Redis could lose an acknowledged write, or if that cannot be determined. */
export async function checkDurability(redis: Redis, info: string, location: string): Promise<Durability> {
  const evictionPolicy = getInfoField(info, 'maxmemory_policy');
  const isAppendOnly = getInfoField(info, 'aof_enabled') !== '0';
  const fsyncPolicy = await getConfigValue(redis, 'appendfsync');
  const confirmsFsync = fsyncPolicy === undefined;
  const fsyncsEveryWrite = confirmsFsync ? isAppendOnly && (await probeFsync(redis)) : fsyncPolicy === 'always';
  if (fsyncsEveryWrite === undefined || evictionPolicy === undefined) {
    const setting = evictionPolicy ? 'appendfsync' : 'maxmemory-policy';
    throw new OperatorError(
      `${location} could lose games: its ${setting} cannot be determined. Allow INFO, and either CONFIG GET or WAITAOF (Redis 7.2 or newer), or start with --skip-redis-check to accept the risk.`,
    );
  }
  const checks: [isFailed: boolean, problem: string, remedy: string][] = [
    [evictionPolicy.startsWith('allkeys'), 'may evict any key', 'maxmemory-policy noeviction'],
    // A replica is no substitute for either: a primary that restarts with less data replicates that state.
    [!isAppendOnly, 'has no append-only file', FSYNC_REMEDY],
    [isAppendOnly && !fsyncsEveryWrite, 'replies before a write is on disk', FSYNC_REMEDY],
    [
      (await getConfigValue(redis, 'no-appendfsync-on-rewrite')) === 'yes',
      'skips fsync while it rewrites its append-only file',
      FSYNC_REMEDY,
    ],
    // The Sentinels cannot distinguish such a primary from a dead one, and promote a replica that lacks those writes.
    [
      Boolean(redis.options.sentinels) && !requiresReplica(info),
      'accepts writes while disconnected from all its replicas',
      'min-replicas-to-write 1',
    ],
  ];
  const failed = checks.filter(([isFailed]) => isFailed);
  if (failed.length === 0) return { confirmsFsync };

  const { tls, password, sentinels } = redis.options;
  const { remoteAddress, remotePort } = redis.stream;
  const target = `${tls ? '--tls ' : ''}-h ${remoteAddress} -p ${remotePort}${password ? ' --askpass' : ''}`;
  const replicaStep = sentinels || listReplicaLags(info).length > 0 ? ', do both for each replica' : '';
  throw new OperatorError(
    [
      `${location} could lose games: it ${failed.map(([, problem]) => problem).join(', and it ')}. Correct that with`,
      `  redis-cli ${target} config set ${[...new Set(failed.map(([, , remedy]) => remedy))].join(' ')}`,
      `and put the same in its configuration file${replicaStep}, or start with --skip-redis-check to accept the risk.`,
    ].join('\n'),
  );
}

/** Returns whether this connection's writes are on the primary's disk within `timeoutMs`. */
export async function waitForFsync(redis: Redis, timeoutMs: number): Promise<boolean> {
  const [localCount] = (await redis.call('WAITAOF', 1, 0, timeoutMs)) as number[];
  return localCount === 1;
}

/** Returns whether writes are on disk when Redis replies, or undefined if WAITAOF is unavailable. */
async function probeFsync(redis: Redis): Promise<boolean | undefined> {
  for (let probe = 0; probe < FSYNC_PROBE_COUNT; probe++) {
    await redis.incr(FENCE_KEY);
    const isOnDisk = await waitForFsync(redis, 1).catch(ignoreReplyError);
    if (!isOnDisk) return isOnDisk;
  }
  return true;
}

/** Returns undefined if CONFIG is unavailable: hosted services remove it, and an ACL may deny it. */
async function getConfigValue(redis: Redis, name: string): Promise<string | undefined> {
  const reply = await redis.config('GET', name).catch(ignoreReplyError);
  return (reply as string[] | undefined)?.[1];
}

function ignoreReplyError(error: unknown): undefined {
  if (error instanceof ReplyError) return undefined;
  throw error;
}
