import type { IncomingMessage } from 'node:http';
import type { Database } from '../transactions/database.ts';

export type Cell = Date | string | number | null;

/** A table for a spreadsheet. Its first row is the headings. */
export interface Table {
  filename: string;
  rows: Iterable<Cell[]> | AsyncIterable<Cell[]>;
}

export type Reply = { json: object } | { table: Table };

export interface RouteCall {
  /** It charges the request's address for what is read. */
  db: Database;
  /** Empty if the path has none. */
  code: string;
  query: URLSearchParams;
  /** The player whose token is in the `Authorization: Bearer` header. Empty without one. */
  playerId: string;
  request: IncomingMessage;
}

export interface Route {
  /** Its one group, if it has one, is a game's code. */
  path: RegExp;
  /** Its weight in the request rate limit. */
  cost?: number;
  /** Throws a `Refusal` as a worker does. */
  answer(call: RouteCall): Promise<Reply>;
}
