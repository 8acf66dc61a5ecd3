// What follows from a change of state: the result, or the bots' next moves.
import { hash } from 'node:crypto';
import type { BotContext } from '../definition/contexts.ts';
import type { AnyDefinition, Bot, Result } from '../definition/definition.ts';
import { copyJson } from './json.ts';
import { isSeatFinished } from './match-info.ts';
import {
  type Environment,
  isSeated,
  type MatchRecord,
  type SeatedRecord,
  type Seating,
  updateSeat,
  updateSeating,
} from './record.ts';
import { buildView } from './views.ts';

const DEFAULT_BOT_DELAY_MS = 500;

/** Returns the record with that state, ended if the state has a result. */
export function setState<Record extends MatchRecord>(
  environment: Environment,
  previous: Record,
  state: unknown,
): Record {
  const record: MatchRecord = { ...previous, state };
  if (!isSeated(record) || record.seating.status !== 'playing') return record as Record;
  const result = environment.definition.getResult?.(state);
  const next = result
    ? endMatch(environment, record, 'finished', validateResult(environment.definition, record, result))
    : scheduleBots(environment, record);
  return next as MatchRecord as Record;
}

export function endMatch(
  { calendarTime }: Environment,
  record: SeatedRecord,
  ending: Seating['ending'],
  result?: Result,
): SeatedRecord {
  const seats = record.seating.seats.map((seat) => ({ ...seat, botAt: undefined }));
  const ended = updateSeating(record, { status: 'over', ending, endedAt: calendarTime, seats, ...result });
  return result ? { ...ended, movedAt: calendarTime } : ended;
}

/** Sets `botAt` for each bot that has none and has something to do. */
export function scheduleBots(environment: Environment, initial: SeatedRecord): SeatedRecord {
  const { definition, now } = environment;
  let record = initial;
  for (const [index, { playerId, botId, botAt }] of initial.seating.seats.entries()) {
    if (botId === undefined || botAt !== undefined || isSeatFinished(definition, record, index)) continue;
    const bot = findBot(definition, botId);
    const delayMs = bot?.getDelayMs
      ? bot.getDelayMs(
          buildView(environment, { code: '', seq: 0, record }, playerId),
          createBotContext(environment, record, index),
        )
      : DEFAULT_BOT_DELAY_MS;
    if (delayMs !== undefined) record = updateSeat(record, index, { botAt: now + delayMs });
  }
  return record;
}

export function findBot({ bots = {} }: AnyDefinition, botId: string): Bot<object> | undefined {
  const bot = Object.hasOwn(bots, botId) ? bots[botId] : undefined;
  return typeof bot === 'function' ? { play: bot } : bot;
}

export function createBotContext(environment: Environment, { seating }: SeatedRecord, seat: number): BotContext {
  const { now, calendarTime, random } = environment;
  return { now, calendarTime, random, seat, seed: hash('sha256', `${seating.seed} ${seat}`, 'base64url') };
}

function validateResult({ name }: AnyDefinition, { seating: { seats } }: SeatedRecord, result: Result): Result {
  const { scores, details } = copyJson(result, `The result of ${name}`);
  if (Array.isArray(scores) && scores.length === seats.length && scores.every(Number.isFinite))
    return { scores, details };
  throw new TypeError(`The getResult of ${name} must return { scores } with ${seats.length} numbers, or undefined.`);
}
