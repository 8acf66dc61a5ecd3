import type { IncomingMessage } from 'node:http';
import type { Server } from 'socket.io';
import { RATES } from '../limits/limits.ts';
import { Bucket } from '../limits/token-bucket.ts';
import { chargeMessage, type EngineSocket, Wire } from './wire.ts';

/**
 * Limits each connection's read rate to `RATES.bytes`, so that a flood accumulates in the sender's buffers. Refusing
 * commands is not enough: refusals and non-command packets cost CPU time too.
 */
export function installThrottle(engine: Server['engine']): (engineSocket: EngineSocket) => Wire {
  const buckets = new Map<string, Bucket>();

  // Long polling has no stream to pause, so its next request waits instead.
  engine.use((request: IncomingMessage, _response: unknown, next: () => void) => {
    const id = request.method === 'POST' && new URLSearchParams(request.url?.split('?')[1]).get('sid');
    const bucket = id && buckets.get(id);
    const waitMs = bucket ? chargeMessage(bucket, 0) : 0;
    if (waitMs > 0) setTimeout(next, waitMs).unref();
    else next();
  });

  return (engineSocket) => {
    const bucket = new Bucket(RATES.bytes);
    const wire = new Wire(engineSocket, bucket);
    buckets.set(wire.id, bucket);
    engineSocket.once('close', () => buckets.delete(wire.id));
    return wire;
  };
}
