import { formatCount } from '../../../shared/engine/count.ts';
import { type StoreSettings, withStore } from '../../engine/store/open.ts';
import { writeBackup } from '../backup/backup.ts';
import { readBackup, verifyBackup } from '../backup/read.ts';
import { restoreStore } from '../backup/restore.ts';

/** `mazemind backup` */
export function runBackup(file: string, settings: StoreSettings): Promise<void> {
  return withStore(settings, 'read', async (store) => {
    console.log(`Saved ${formatCount(await writeBackup(store, file), 'game')} from ${store.location} in ${file}.`);
  });
}

/** `mazemind restore`. The store is opened only after the whole file is verified. */
export async function runRestore(file: string, settings: StoreSettings): Promise<void> {
  const games = await verifyBackup(file);
  await withStore(settings, 'fill', async (store) => {
    await restoreStore(store, readBackup(file));
    console.log(`Restored ${formatCount(games, 'game')} from ${file} into ${store.location}.`);
  });
}
