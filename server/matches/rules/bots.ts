// A bot decides outside any transaction, since that can be slow. Its move is then applied as a player's is.
import { Refusal } from '../../../shared/engine/refusal.ts';
import type { BotMove } from '../definition/definition.ts';
import { parseInput } from '../definition/input.ts';
import { applyMove } from './moves.ts';
import { createBotContext, findBot, scheduleBots } from './progress.ts';
import { type Environment, isSeated, type MatchRecord, type SeatedRecord, updateSeat } from './record.ts';
import { buildView, type FullView, getViewSeq, type MatchSnapshot } from './views.ts';

export interface BotDecision {
  seat: number;
  /** The `botAt` that it answers. */
  botAt: number;
  /** The view that it was decided on. */
  view: FullView;
  botMove: BotMove | undefined;
}

/** The time at which the next bot plays. */
export function getNextBotTime({ seating }: MatchRecord): number | undefined {
  const times = seating?.status === 'playing' ? seating.seats.flatMap(({ botAt }) => botAt ?? []) : [];
  return times.length > 0 ? Math.min(...times) : undefined;
}

/** Asks the bot that has been due longest for its move. Returns undefined if none is due. */
export async function decideBotMove(
  environment: Environment,
  snapshot: MatchSnapshot,
): Promise<BotDecision | undefined> {
  const { record } = snapshot;
  const botAt = getNextBotTime(record);
  if (!isSeated(record) || botAt === undefined || botAt > environment.now) return undefined;
  const seat = record.seating.seats.findIndex((other) => other.botAt === botAt);
  const { playerId = '', botId = '' } = record.seating.seats[seat] ?? {};
  const view = buildView(environment, snapshot, playerId);
  const context = createBotContext(environment, record, seat);
  return {
    seat,
    botAt,
    view,
    botMove: await findBot(environment.definition, botId)?.play(structuredClone(view), context),
  };
}

/** A move that the game refuses is dropped, and the bot waits for the next change of state. */
export async function applyBotDecision(
  environment: Environment,
  pending: SeatedRecord,
  { seat, botAt, view, botMove }: BotDecision,
): Promise<MatchRecord> {
  const { definition } = environment;
  const { playerId = '', botId, botAt: currentBotAt } = pending.seating.seats[seat] ?? {};
  if (currentBotAt !== botAt || pending.seating.status !== 'playing') return pending;
  const record = updateSeat(pending, seat, { botAt: undefined });
  if (botMove) {
    const move = Object.hasOwn(definition.moves, botMove.move) ? definition.moves[botMove.move] : undefined;
    if (!move)
      throw new TypeError(
        `The bot "${botId}" returned the move "${botMove.move}", which ${definition.name} does not have.`,
      );
    const input = await parseInput(move.input, botMove.input ?? {}).catch(({ message }) => {
      throw new TypeError(`The bot "${botId}" returned invalid input for "${botMove.move}". ${message}`);
    });
    const request = { move, input, playerId, bot: true, turn: view.turn, epoch: view.epoch };
    const moved = await applyMove(environment, record, request).catch((error) => {
      if (error instanceof Refusal) return record;
      throw error;
    });
    if (moved !== record) return moved;
  }
  const hasViewChanged = getViewSeq({ code: '', seq: 0, record }, playerId) !== view.seq;
  return hasViewChanged ? scheduleBots(environment, record) : record;
}
