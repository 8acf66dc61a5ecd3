import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import type { Redis, RedisOptions } from 'ioredis';
import { getErrorMessage, OperatorError } from '../../runtime/operator-error.ts';
import { STORE_TIMEOUT_MS } from '../core/contract.ts';

export interface RedisSettings {
  redis: string;
  /** Comma-separated addresses. With these, the host in `redis` is the name that they know the primary by. */
  sentinels?: string;
  /** A file of certificates to trust for `rediss://`. */
  redisCa?: string;
  skipRedisCheck?: boolean;
  /** For maintenance commands, whose replies may be a whole partition. */
  longTimeouts?: boolean;
  /** Nothing will be written, so a replica or a primary that rejects writes is accepted. */
  readOnly?: boolean;
}

const RETRY_MS = 200;
const SENTINEL_TIMEOUT_MS = STORE_TIMEOUT_MS / 3;
export const LONG_TIMEOUTS: RedisOptions = { commandTimeout: 120_000, socketTimeout: 15_000 };

/** No command is queued or resent implicitly: every failure surfaces at once, with an unknown outcome. */
const NO_RETRY_OPTIONS: RedisOptions = {
  lazyConnect: true,
  disableClientInfo: true,
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  autoResubscribe: false,
  maxRetriesPerRequest: 0,
  commandTimeout: STORE_TIMEOUT_MS,
  socketTimeout: STORE_TIMEOUT_MS,
  connectTimeout: STORE_TIMEOUT_MS,
  retryStrategy: () => RETRY_MS,
  maxLoadingRetryTime: RETRY_MS,
  // With these on, a Redis can stretch the timeouts above to 10 s.
  maintNotifications: 'disabled',
  // A demoted primary replies READONLY; reconnecting finds the new one.
  reconnectOnError: (error) => error.message.includes('READONLY'),
};

interface Address {
  host: string;
  port?: number;
  username?: string;
  password?: string;
  secure: boolean;
  db: number;
}

/** Returns the ioredis options, and the address without its password. */
export function buildRedisOptions(settings: RedisSettings): { options: RedisOptions; location: string } {
  const { host, port = 6379, username, password, secure, db } = parseAddress(settings.redis, 'The Redis URL');
  const tls: ConnectionOptions = { ca: settings.redisCa && readCertificates(settings.redisCa) };
  const options = {
    ...NO_RETRY_OPTIONS,
    ...(settings.longTimeouts && LONG_TIMEOUTS),
    username,
    password,
    db,
    tls: secure ? tls : undefined,
  };
  if (!settings.sentinels) {
    if (settings.redisCa && !secure)
      throw new OperatorError('--redis-ca needs a Redis URL that starts with rediss://.');
    // Hosted Redis services route by the name in the TLS handshake (SNI), which Node sends only when told to.
    if (!isIP(host)) tls.servername = host;
    return { options: { ...options, host, port }, location: `Redis at ${host}:${port}${db ? `/${db}` : ''}` };
  }

  const addresses = settings.sentinels.split(/[\s,]+/).filter(Boolean);
  const parsed = addresses.map((address) => parseAddress(address, 'A Sentinel’s address'));
  const sentinels = parsed.map(({ host, port = 26379 }) => ({ host, port }));
  return {
    location: `Redis "${host}", through the Sentinels at ${sentinels.map(({ host, port }) => `${host}:${port}`).join(', ')}`,
    options: {
      ...options,
      name: host,
      sentinels,
      sentinelUsername: parsed[0]?.username,
      sentinelPassword: parsed[0]?.password,
      sentinelTLS: parsed[0]?.secure ? tls : undefined,
      enableTLSForSentinelMode: secure,
      sentinelCommandTimeout: SENTINEL_TIMEOUT_MS,
      sentinelRetryStrategy: () => RETRY_MS,
      sentinelReconnectStrategy: () => RETRY_MS,
      failoverDetector: true,
    },
  };
}

/** Returns the options for a direct connection to one of the Sentinels. */
export function getSentinelOptions({ sentinelUsername, sentinelPassword, sentinelTLS }: RedisOptions): RedisOptions {
  return {
    ...NO_RETRY_OPTIONS,
    username: sentinelUsername,
    password: sentinelPassword,
    tls: sentinelTLS,
    enableReadyCheck: false,
    commandTimeout: SENTINEL_TIMEOUT_MS,
    socketTimeout: SENTINEL_TIMEOUT_MS,
  };
}

/** Keeps ioredis from printing a client's errors, which can hold the password. */
export function ignoreErrors(client: Redis): Redis {
  return client.on('error', () => {}).on('connect', () => ignoreSocketErrors(client));
}

/** ioredis handles only a socket's first error. A TLS socket can have a second, which would end the process. */
export function ignoreSocketErrors(client: Redis): Redis {
  client.stream?.on('error', () => {});
  return client;
}

function parseAddress(text: string, label: string): Address {
  try {
    const url = new URL(text.includes('://') ? text.trim() : `redis://${text.trim()}`);
    if (!/^rediss?:$/.test(url.protocol) || !url.hostname || !/^\/?\d*$/.test(url.pathname) || url.search || url.hash) {
      throw new TypeError('Not a Redis URL.');
    }
    return {
      host: url.hostname.replace(/^\[|\]$/g, ''),
      port: url.port ? Number(url.port) : undefined,
      username: decodeURIComponent(url.username) || undefined,
      password: decodeURIComponent(url.password) || undefined,
      secure: url.protocol === 'rediss:',
      db: Number(url.pathname.slice(1)),
    };
  } catch {
    // The text is not quoted: it may hold a password.
    throw new OperatorError(
      `${label} must look like redis://[USER:PASSWORD@]HOST[:PORT][/DB], with any of / ? # % in the password percent-encoded.`,
    );
  }
}

function readCertificates(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new OperatorError(
      `Cannot read the certificates (${getErrorMessage(error)}): check the path given to --redis-ca.`,
    );
  }
}
