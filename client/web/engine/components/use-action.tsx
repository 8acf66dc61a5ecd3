import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { createTranslator } from '../i18n/translator.ts';
import { client } from '../session/connection.ts';
import { isOffline, useOfflineNote, useStatus } from '../session/offline.ts';
import { formatError } from './format-error.ts';

const t = createTranslator('shell');

export interface Action {
  /** Runs `task`, unless an earlier one is still running. */
  run(task: () => Promise<unknown>): Promise<void>;
  isBusy: boolean;
  /** The rendered error of the last task, if it failed. */
  errorNotice: VNode | undefined;
}

/**
 * Runs what a button or a form sends. While offline a task is rejected at once, so that it cannot take effect after
 * the player has stopped expecting it. Set `worksOffline` for a task that needs no server.
 */
export function useAction({ worksOffline = false } = {}): Action {
  const isRunning = useRef(false);
  const [state, setState] = useState<{ isBusy?: boolean; wasOffline?: boolean; error?: unknown }>({});
  useOfflineNote(state.isBusy && t('actionPending'));
  if (useStatus() === 'online' && state.wasOffline) setState({});

  async function run(task: () => Promise<unknown>): Promise<void> {
    if (isRunning.current) return;
    if (isOffline() && !worksOffline) return setState({ wasOffline: true });
    isRunning.current = true;
    setState({ isBusy: true });
    try {
      await cancelIfOffline(task);
      setState({});
    } catch (error) {
      setState({ error });
    }
    isRunning.current = false;
  }

  const errorNotice =
    state.wasOffline || state.error ? (
      <p class="problem" role="alert">
        {state.wasOffline ? t('actionNotSent') : formatError(state.error)}
      </p>
    ) : undefined;
  return { run, isBusy: state.isBusy === true, errorNotice };
}

/** Runs `task`, and cancels its commands if the connection is lost before they have been sent. */
async function cancelIfOffline(task: () => Promise<unknown>): Promise<void> {
  const earlierCommands = client.waiting;
  const result = task();
  const commands = client.waiting.filter((command) => !earlierCommands.includes(command));
  const unsubscribe = client.on('connection', () => {
    if (client.outage) for (const command of commands) command.cancel?.();
  });
  try {
    await result;
  } finally {
    unsubscribe();
  }
}
