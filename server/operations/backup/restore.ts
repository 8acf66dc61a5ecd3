import { setTimeout } from 'node:timers/promises';
import { splitIntoChunks } from '../../engine/runtime/batches.ts';
import { OperatorError } from '../../engine/runtime/operator-error.ts';
import { ABSENT, type Commit, type Dump, type Store, VERSION_LENGTH } from '../../engine/store/core/contract.ts';
import { FORMAT_KEY, RESTORING_KEY, SYSTEM } from '../../engine/store/open.ts';
import { HEARTBEAT_INTERVAL_MS } from '../../engine/transactions/clock.ts';
import { generateVersion } from '../../engine/transactions/records.ts';
import { CHUNK_ROWS } from './format.ts';

/** Long enough to see a running server's heartbeat. */
const OBSERVATION_MS = 3 * HEARTBEAT_INTERVAL_MS;

/** Small partitions share one fsync. */
const COMMITS_PER_BATCH = 100;

/**
 * Restores into an empty store, or one whose restore was interrupted. No server starts on it until the last chunk is
 * written.
 */
export async function restoreStore(store: Store, chunks: AsyncIterable<Dump>): Promise<void> {
  const version = await beginRestore(store);
  let commits: Commit[] = [];
  let rowCount = 0;
  for await (const chunk of chunks) {
    commits.push(toCommit(chunk));
    rowCount += chunk.records.length + chunk.entries.length;
    if (rowCount < CHUNK_ROWS && commits.length < COMMITS_PER_BATCH) continue;
    await commitAll(store, commits);
    commits = [];
    rowCount = 0;
  }
  await commitAll(store, commits);
  await commitAll(store, [
    buildCommit(SYSTEM, { checks: [[RESTORING_KEY, version]], writes: [[RESTORING_KEY, null]] }),
  ]);
}

/**
 * Marks the store as being restored, deletes its format and any earlier attempt's data, and returns the marker's
 * version.
 */
async function beginRestore(store: Store): Promise<string> {
  const systemRecords = (await store.dump(SYSTEM)).records;
  const marker = systemRecords.find(([key]) => key === RESTORING_KEY);
  const games = (await store.listPartitions()).filter((partition) => partition !== SYSTEM);
  if (!marker && games.length > 0) {
    throw new OperatorError(
      `${store.location} is not empty: restore into a new --data directory or an unused Redis database.`,
    );
  }
  // A running server would serve half a restore. Its heartbeat fails the checks below.
  if (!marker && systemRecords.some(([key]) => key !== FORMAT_KEY)) await setTimeout(OBSERVATION_MS);

  const version = generateVersion();
  const checks: Commit['checks'] = systemRecords.map(([key, record]) => [key, record.slice(0, VERSION_LENGTH)]);
  const writes: Commit['writes'] = systemRecords.filter((record) => record !== marker).map(([key]) => [key, null]);
  if (!marker) checks.push([RESTORING_KEY, ABSENT]);
  await commitAll(store, [buildCommit(SYSTEM, { checks, writes: [...writes, [RESTORING_KEY, `${version}true`]] })]);
  for (const batch of splitIntoChunks(games, COMMITS_PER_BATCH)) {
    const erasures = batch.map((partition) => buildCommit(partition, { erase: true }));
    await commitAll(store, erasures);
  }
  return version;
}

/** Scores are restored with their fractions, which preserves the order of equal scores. */
function toCommit({ partition, wakeAt, records, entries }: Dump): Commit {
  return buildCommit(partition, {
    checks: records.map(([key]) => [key, ABSENT]),
    writes: records,
    indexChanges: entries.map((entry) => ['set', ...entry]),
    wakeAt,
  });
}

function buildCommit(partition: string, parts: Partial<Commit>): Commit {
  return { partition, checks: [], writes: [], indexChanges: [], ...parts };
}

async function commitAll(store: Store, commits: Commit[]): Promise<void> {
  const results = await Promise.all(commits.map((commit) => store.commit(commit)));
  if (results.includes('conflict')) {
    throw new OperatorError(`A server or another restore is using ${store.location}: stop it, and restore again.`);
  }
}
