import * as v from 'valibot';
import { PROTOCOL_VERSION } from './bounds.ts';
import { createTimestampSchema, doc, playerId } from './fields.ts';

/** The server's events, besides each game's own updates. */
export const EVENTS = {
  hello: doc(
    'The first event on every connection.',
    v.object({
      protocol: v.literal(PROTOCOL_VERSION),
      playerId,
      now: createTimestampSchema('The time'),
      release: doc('Changes when the server’s web pages do.', v.string()),
    }),
  ),
  store: doc(
    'The server has lost its store, or has it back. A connection that opens while it is away gets this after `hello`.',
    v.object({ available: v.boolean() }),
  ),
  unsubscribed: doc(
    'The server has ended a subscription: the game is `gone`, or it was the oldest of a connection at its `limit`.',
    v.object({ game: v.string(), code: v.string(), reason: v.picklist(['gone', 'limit']) }),
  ),
  forgotten: doc(
    'This player’s data has been deleted, from any device or by an operator. Drop any stored copy of their name.',
    v.object({}),
  ),
  refused: doc(
    'A command came without an acknowledgement to answer through, and was not run.',
    v.object({
      error: v.object({ code: v.string(), reason: v.string(), parameters: v.unknown(), message: v.string() }),
    }),
  ),
};

export type EventName = keyof typeof EVENTS;
export type EventBody<Name extends EventName> = v.InferOutput<(typeof EVENTS)[Name]>;
