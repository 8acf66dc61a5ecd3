import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { MAX_PIPELINED_REQUESTS, MAX_STALL_SECONDS, MAX_UNREAD_RESPONSE_BYTES } from '../limits/limits.ts';
import type { Origins } from './origins.ts';

/** Wraps `listener` to bound the memory used by clients that send requests and never read the responses. */
export function withBackpressure(origins: Origins, listener: RequestListener): RequestListener {
  const queuedCounts = new WeakMap<Socket, number>();
  const unread = new UnreadResponses();

  function serve(request: IncomingMessage, response: ServerResponse): void {
    const address = origins.getClientAddress(request);
    response.setTimeout(MAX_STALL_SECONDS * 1000, () => response.destroy());
    response.once('prefinish', () => unread.add(address, response));
    listener(request, response);
  }

  return (request, response) => {
    const { socket } = request;
    if (socket.destroyed) return;
    if (response.socket) return serve(request, response);
    // A pipelined request. Node assigns the socket to its response once the previous one is flushed, and emits nothing if
    // the connection closes first. So handling starts only at the `socket` event.
    const queuedCount = (queuedCounts.get(socket) ?? 0) + 1;
    if (queuedCount > MAX_PIPELINED_REQUESTS) return void socket.destroy();
    queuedCounts.set(socket, queuedCount);
    response.once('socket', () => {
      queuedCounts.set(socket, (queuedCounts.get(socket) ?? 1) - 1);
      // Node has not finished assigning the socket during this event.
      setImmediate(() => socket.destroyed || serve(request, response));
    });
  };
}

/** For each address, the ended responses that are still buffered in this process, oldest first. */
class UnreadResponses {
  readonly #byAddress = new Map<string, Set<ServerResponse>>();

  /** Destroys the address's oldest responses if `response` takes it over `MAX_UNREAD_RESPONSE_BYTES`. */
  add(address: string, response: ServerResponse): void {
    if (response.writableLength === 0 || response.destroyed) return;
    const responses = this.#byAddress.get(address) ?? new Set();
    let bytes = response.writableLength;
    for (const previous of [...responses].reverse()) {
      bytes += previous.writableLength;
      if (bytes > MAX_UNREAD_RESPONSE_BYTES) previous.destroy();
    }
    this.#byAddress.set(address, responses.add(response));
    response.once('close', () => responses.delete(response) && responses.size === 0 && this.#byAddress.delete(address));
  }
}
