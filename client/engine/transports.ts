import { nanoid } from 'nanoid';
import type { ManagerOptions } from 'socket.io-client';

const STORAGE_KEY = 'mazemind.polling';

/**
 * - `websocket` tries a WebSocket, and polls if that is refused outright.
 * - `upgrade` polls, and moves to a WebSocket once one has carried a message each way.
 * - `polling` never tries a WebSocket.
 */
export type Strategy = 'websocket' | 'upgrade' | 'polling';

interface Browser {
  document?: { defaultView: { localStorage: Record<string, string | undefined> } };
}

/** The choice between WebSocket and long polling. A browser's tabs share it, so only the first waits for a timeout. */
export class Transports {
  strategy: Strategy = accessStorage((storage) => storage[STORAGE_KEY]) ? 'upgrade' : 'websocket';

  /** socket.io's options for the next attempt to connect. */
  get options(): Partial<ManagerOptions> {
    const isWebSocketFirst = this.strategy === 'websocket';
    return {
      transports: isWebSocketFirst ? ['websocket', 'polling'] : ['polling', 'websocket'],
      tryAllTransports: isWebSocketFirst,
      upgrade: this.strategy !== 'polling',
    };
  }

  /** Remembers the transport that a connection is using. */
  recordTransport({ name, query }: { name: string; query: Record<string, string> }): void {
    if (name === 'websocket') this.strategy = 'websocket';
    accessStorage((storage) => {
      if (name === 'websocket') return delete storage[STORAGE_KEY];
      // A random name for this browser. By it the server keeps the polls of many tabs from blocking each other.
      storage[STORAGE_KEY] ??= nanoid(8);
      return Object.assign(query, { browser: storage[STORAGE_KEY] });
    });
  }
}

/** Node has no such storage, and a browser may forbid it. */
function accessStorage<Result>(use: (storage: Record<string, string | undefined>) => Result): Result | undefined {
  try {
    const storage = (globalThis as Browser).document?.defaultView.localStorage;
    return storage && use(storage);
  } catch {
    return undefined;
  }
}
