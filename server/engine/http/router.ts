import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { finished } from 'node:stream/promises';
import { normaliseCode } from '../../../shared/engine/codes.ts';
import { COMMAND_REASONS } from '../../../shared/engine/reasons.ts';
import { createRefusal, type ErrorCode, type Refusal, toWireError } from '../../../shared/engine/refusal.ts';
import type { Sender } from '../limits/account.ts';
import type { Limits } from '../limits/limits.ts';
import { toRefusal } from '../registry/errors.ts';
import type { Reply, Route } from '../registry/route.ts';
import { derivePlayerId } from '../runtime/player-id.ts';
import type { Database } from '../transactions/database.ts';
import { sendCsv } from './csv.ts';
import type { Origins } from './origins.ts';
import type { Pages } from './pages.ts';
import { buildSecurityHeaders } from './security-headers.ts';

const STATUS: Record<ErrorCode, number> = {
  rate_limited: 429,
  invalid: 400,
  not_found: 404,
  forbidden: 403,
  stale: 409,
  not_playing: 409,
  full: 409,
  unavailable: 503,
  failed: 500,
};

/** How long an unread response delays its address's next request. */
const FLUSH_TIMEOUT_MS = 250;

/** One request to `/api`. */
interface ApiCall {
  request: IncomingMessage;
  response: ServerResponse;
  sender: Sender;
  route: Route | undefined;
  path: string;
  query: URLSearchParams;
}

interface Dependencies {
  db: Database;
  routes: Route[];
  pages: Pages;
  limits: Limits;
  origins: Origins;
  report(error: unknown): void;
  isServing(): boolean;
}

export function createRouter(dependencies: Dependencies): RequestListener {
  async function handleQueued(call: ApiCall): Promise<void> {
    const running = call.sender.addressAccount.runningRequests;
    await running.acquire();
    if (!call.request.socket.destroyed) await handleApiCall(dependencies, call).catch(dependencies.report);
    running.release();
  }

  return (request, response) => {
    response.setHeaders(buildSecurityHeaders(request, dependencies.origins.frameAncestors));
    const [path = '', query] = (request.url ?? '').split('?');
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    } else if (path === '/healthz') {
      sendJson(response, dependencies.isServing() ? 200 : 503, { ok: dependencies.isServing() });
    } else if (path.startsWith('/api/')) {
      const sender = dependencies.limits.getSender(dependencies.origins.getClientAddress(request));
      const route = dependencies.routes.find((route) => route.path.test(path));
      const refusal = dependencies.limits.admitRequest(sender, route?.cost ?? 1);
      if (refusal) sendRefusal(response, refusal);
      else void handleQueued({ request, response, sender, route, path, query: new URLSearchParams(query) });
    } else {
      dependencies.pages.serve(request, response, path);
    }
  };
}

async function handleApiCall({ db, limits, report }: Dependencies, call: ApiCall): Promise<void> {
  const { request, response, sender, route, query } = call;
  const code = normaliseCode(route?.path.exec(call.path)?.[1] ?? '');
  const token = /^Bearer (.+)/i.exec(request.headers.authorization ?? '')?.[1];
  const playerId = token ? derivePlayerId(token) : '';
  const meter = limits.createRequestMeter(sender);
  const sentBefore = request.socket.bytesWritten;
  try {
    const refusal = limits.checkCodeLookup(sender, code) ?? meter.checkCost();
    if (refusal) throw refusal;
    if (!route) throw createRefusal(COMMAND_REASONS, 'path_not_found');
    await sendReply(response, await route.answer({ db: db.chargedTo(meter), code, query, playerId, request }));
  } catch (error) {
    const refusal = toRefusal(error, report);
    if (refusal.code === 'not_found') limits.recordWrongCode(sender, code);
    if (!response.headersSent) sendRefusal(response, refusal);
  }
  meter.addCost(request.socket.bytesWritten - sentBefore || 0);
  // Backpressure: many large responses to one address are produced no faster than it reads them.
  if (response.writableLength > 0)
    await finished(response, { signal: AbortSignal.timeout(FLUSH_TIMEOUT_MS) }).catch(() => {});
}

async function sendReply(response: ServerResponse, reply: Reply): Promise<void> {
  if ('json' in reply) return sendJson(response, 200, reply.json);
  response.setHeader('Cache-Control', 'no-store');
  // If the client or the store fails midway, the response is destroyed, so the client can detect the truncation.
  await sendCsv(response, reply.table).catch(() => response.destroy());
}

function sendRefusal(response: ServerResponse, refusal: Refusal): void {
  if (refusal.retryAfterMs) response.setHeader('Retry-After', Math.ceil(refusal.retryAfterMs / 1000));
  sendJson(response, STATUS[refusal.code], { error: toWireError(refusal) });
}

function sendJson(response: ServerResponse, status: number, value: object): void {
  // As bytes, since Node would keep a string and a larger copy of it until it had been read.
  const body = Buffer.from(JSON.stringify(value));
  const headers = { 'Content-Type': 'application/json; charset=utf-8', 'Cache-Control': 'no-store' };
  response.writeHead(status, { ...headers, 'Content-Length': body.length }).end(body);
}
