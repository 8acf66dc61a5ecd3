import { useLayoutEffect, useState } from 'preact/hooks';
import type { Status } from '../../../engine/link.ts';
import { client } from './connection.ts';
import { createObservable } from './observable.ts';

/** Sentences that the header adds while the connection is lost. */
export const offlineNotes = createObservable<string[]>([]);

/** Returns the connection's status, and re-renders when it, `client.outage` or `client.isClockStopped` changes. */
export function useStatus(): Status {
  const [, setState] = useState(`${client.status} ${client.outage} ${client.isClockStopped}`);
  useLayoutEffect(
    () => client.on('connection', () => setState(`${client.status} ${client.outage} ${client.isClockStopped}`)),
    [],
  );
  return client.status;
}

/** Whether the connection has been lost, or the first connection attempt has failed. */
export function isOffline(): boolean {
  return client.status === 'connecting' ? !!client.outage : client.status !== 'online';
}

/** Adds `note` to the header's offline notice while the component is mounted. */
export function useOfflineNote(note: string | false | undefined): void {
  useLayoutEffect(() => {
    if (!note) return;
    offlineNotes.set([...offlineNotes.get(), note]);
    return () => offlineNotes.set(offlineNotes.get().filter((other) => other !== note));
  }, [note]);
}
