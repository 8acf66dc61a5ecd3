import { existsSync } from 'node:fs';
import { open, realpath, rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { nanoid } from 'nanoid';
import { getErrorMessage, OperatorError } from '../../engine/runtime/operator-error.ts';
import type { Dump, Store } from '../../engine/store/core/contract.ts';
import { FORMAT_KEY, SYSTEM } from '../../engine/store/open.ts';
import { readRecords } from '../../engine/transactions/records.ts';
import { encodeLines, isGame, isPlayer, isService } from './format.ts';
import { verifyBackup } from './read.ts';

/** A backup holds the secrets of live games. */
const OWNER_ONLY = 0o600;

/** Writes the whole store to `file`, and returns the number of games. On failure `file` is unchanged. */
export async function writeBackup(store: Store, file: string): Promise<number> {
  const target = await resolveTarget(file);
  const partialFile = `${target}.${nanoid(6)}.partial`;
  try {
    // The store's own format, not this release's: a backup made before an upgrade's migration is in the older one.
    const [format] = (await readRecords(store, SYSTEM, [FORMAT_KEY])).values;
    const lines = encodeLines(dumpPartitions(store), Number(format), await store.getTime());
    const handle = await open(partialFile, 'wx', OWNER_ONLY);
    await pipeline(lines, createGzip(), handle.createWriteStream({ flush: true }));
    const gameCount = await verifyBackup(partialFile);
    await rename(partialFile, target);
    return gameCount;
  } catch (error) {
    if (existsSync(partialFile)) await rm(partialFile);
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new OperatorError(
      `Cannot write ${file} (${getErrorMessage(error)}): choose a writable directory with free space.`,
    );
  }
}

/** Renaming would replace a link or a device itself. */
async function resolveTarget(file: string): Promise<string> {
  if (!existsSync(file)) return file;
  if (!(await stat(file)).isFile()) throw new OperatorError(`${file} is not a file: name the file to write.`);
  return realpath(file);
}

/**
 * The heartbeat comes first, so that no game's clock runs while the backup is made. The ladder follows the games, so
 * that a race which says that its result was reported has it there. Players come last, so that each one's index has
 * every game that names them.
 */
async function* dumpPartitions(store: Store): AsyncIterable<Dump> {
  const system = await store.dump(SYSTEM);
  yield { ...system, records: system.records.filter(([key]) => key !== FORMAT_KEY) };
  for (const isInGroup of [isGame, isService, isPlayer]) {
    // Listed again for each group, since the first result may create the ladder while the races are being read.
    for (const partition of (await store.listPartitions()).filter(isInGroup)) {
      const dump = await store.dump(partition);
      // An empty one has expired since it was listed.
      if (dump.records.length > 0 || dump.entries.length > 0) yield dump;
    }
  }
}
