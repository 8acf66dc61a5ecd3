import { getErrorMessage, OperatorError } from '../runtime/operator-error.ts';
import { ABSENT, type Store, StoreUnavailable, VERSION_LENGTH } from './core/contract.ts';
import type { RedisSettings } from './redis/settings.ts';

/** Increment it, with a migration, whenever a release stores something that the previous one would misread. */
export const FORMAT = 3;

/** The partition for the store's metadata. It holds no game. */
export const SYSTEM = 'system';

export const FORMAT_KEY = 'format';

/** Present from a restore's first write to its last. */
export const RESTORING_KEY = 'restoring';

export function buildFormatRecord(format: number): [key: string, record: string] {
  return [FORMAT_KEY, '0'.repeat(VERSION_LENGTH) + format];
}

export interface StoreSettings extends Partial<RedisSettings> {
  data: string;
}

/**
 * `serve` and `fill` create a store if there is none. `maintain` and `read` require one. Only one server may `serve` a
 * data directory. `read` writes nothing, and so works on a store that rejects writes.
 */
export type AccessMode = 'serve' | 'fill' | 'maintain' | 'read';

/** Each store's library is loaded only if it is used. */
export async function openStore(settings: StoreSettings, mode: AccessMode): Promise<Store> {
  const { redis, data } = settings;
  const readOnly = mode === 'read';
  if (redis) {
    const { RedisStore } = await import('./redis/redis-store.ts');
    const maintenance = requiresExistingStore(mode) && { skipRedisCheck: true, longTimeouts: true, readOnly };
    return checkStore(await RedisStore.open({ ...settings, redis, ...maintenance }), mode);
  }
  if (settings.sentinels)
    throw new OperatorError('--sentinels needs the primary’s name as well: add --redis redis://NAME.');
  const { EmbeddedStore } = await import('./embedded/embedded-store.ts');
  const { DataDirectory } = await import('./embedded/data-directory.ts');
  const directory = new DataDirectory(data, readOnly);
  if (requiresExistingStore(mode) && !directory.hasStore) throw createNoStoreError(data);
  const store = new EmbeddedStore(directory);
  return checkStore(store, mode, () => mode === 'serve' && store.claim());
}

/** Opens the store, runs `work` and closes the store. */
export async function withStore(
  settings: StoreSettings,
  mode: AccessMode,
  work: (store: Store) => Promise<void>,
): Promise<void> {
  const store = await openStore(settings, mode);
  try {
    await work(store);
  } catch (error) {
    throw toOperatorError(error, store);
  } finally {
    await store.close();
  }
}

function requiresExistingStore(mode: AccessMode): boolean {
  return mode === 'maintain' || mode === 'read';
}

async function checkStore(store: Store, mode: AccessMode, claim?: () => void): Promise<Store> {
  try {
    const keys = [FORMAT_KEY, RESTORING_KEY];
    const [record, restoring] = (await store.read({ partition: SYSTEM, keys, ranges: [] })).records;
    const format = Number(record?.slice(VERSION_LENGTH) ?? FORMAT);
    if (format > FORMAT) {
      throw new OperatorError(
        `${store.location} holds format ${format}, from a newer Mazemind, and this one reads up to ${FORMAT}: upgrade to open it.`,
      );
    }
    if (restoring !== undefined && mode !== 'fill') {
      throw new OperatorError(
        `${store.location} holds only part of a backup: let "mazemind restore" finish, or run it again if it has stopped.`,
      );
    }
    if (record === undefined && requiresExistingStore(mode)) throw createNoStoreError(store.location);
    claim?.();
    if (record === undefined) {
      const writes = [buildFormatRecord(FORMAT)];
      await store.commit({ partition: SYSTEM, checks: [[FORMAT_KEY, ABSENT]], writes, indexChanges: [] });
    }
    return store;
  } catch (error) {
    await store.close();
    throw toOperatorError(error, store);
  }
}

function toOperatorError(error: unknown, { location }: Store): unknown {
  if (!(error instanceof StoreUnavailable)) return error;
  const reason = getErrorMessage(error).replace(/\.$/, '');
  return new OperatorError(
    `Cannot use ${location} (${reason}): see that it is up and has free space, and run this again.`,
  );
}

function createNoStoreError(location: string): OperatorError {
  return new OperatorError(`${location} holds no Mazemind store: give the server’s own --data or --redis.`);
}
