import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Wire } from './wire.ts';

const LONG_POLLS_PER_BROWSER = 3;
const SHORT_POLL_MS = 100;

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

/**
 * A browser opens at most six connections to a server, and each polling tab occupies one. Beyond
 * `LONG_POLLS_PER_BROWSER`, polls end after `SHORT_POLL_MS` even without data, so that the browser's other requests can
 * proceed.
 */
export function createShortPollMiddleware(wires: ReadonlyMap<string, Wire>): Middleware {
  const longPolls = new Map<string, number>();

  return (request, response, next) => {
    const query = new URLSearchParams(request.url?.split('?')[1]);
    const [browser, wire] = [query.get('browser'), wires.get(query.get('sid') ?? '')];
    if (request.method !== 'GET' || request.headers.upgrade || !browser || !wire) return next();
    const count = longPolls.get(browser) ?? 0;
    if (count < LONG_POLLS_PER_BROWSER) {
      longPolls.set(browser, count + 1);
      response.once('close', () => {
        const remainingCount = (longPolls.get(browser) ?? 1) - 1;
        if (remainingCount > 0) longPolls.set(browser, remainingCount);
        else longPolls.delete(browser);
      });
    } else {
      const timer = setTimeout(() => wire.sendControl('noop'), SHORT_POLL_MS);
      response.once('close', () => clearTimeout(timer));
    }
    next();
  };
}
