import { MATCH_REASONS } from '../../../shared/engine/match-reasons.ts';
import { createRefusal, Refusal } from '../../../shared/engine/refusal.ts';
import type { MatchMoveContext, Sender } from '../definition/contexts.ts';
import type { Move } from '../definition/definition.ts';
import { isEqualJson, isPlainObject } from './json.ts';
import { createContext } from './match-info.ts';
import { setPresence } from './presence.ts';
import { setState } from './progress.ts';
import { type Environment, isSeated, type MatchRecord, type Participant, type SeatedRecord } from './record.ts';
import { requireSeat } from './seats.ts';
import { copyState, updateState } from './state.ts';
import { getEpoch } from './views.ts';

/** A resent move is recognised until its player has made this many more, on another device. */
const MOVE_IDS_KEPT = 4;

export interface MoveRequest extends Omit<Participant, 'name'> {
  // biome-ignore lint/suspicious/noExplicitAny: each move has a schema of its own
  move: Move<unknown, any, MatchMoveContext>;
  /** As the move's schema returned it. */
  input: unknown;
  turn?: number;
  epoch?: number | string;
  moveId?: string;
}

/** Returns the record after the move, or the same record if the move has been stored already. Throws a `Refusal`. */
export async function applyMove(
  environment: Environment,
  record: MatchRecord,
  request: MoveRequest,
): Promise<MatchRecord> {
  const { definition, calendarTime } = environment;
  const { move, playerId, moveId } = request;
  const seat = isSeated(record) ? requireMover(record, request) : undefined;
  const mover = seat ?? playerId;
  const moveIds = record.moveIds?.[mover] ?? [];
  if (moveId !== undefined && moveIds.includes(moveId)) return record;

  const context = Object.assign(createContext(environment, record), createSender(request, 'not_playing'), {
    seat,
  }) as MatchMoveContext;
  if (record.state !== undefined) await move.authorize?.(copyState(definition, record.state), context);
  const turn = record.turns[mover] ?? 0;
  if (!move.idempotent && request.turn !== turn) {
    throw createRefusal(MATCH_REASONS, 'match_stale_turn', { sent: request.turn ?? 0, current: turn });
  }
  if (record.seating && record.seating.status !== 'playing')
    throw createRefusal(MATCH_REASONS, record.seating.status === 'over' ? 'match_over' : 'match_not_started');
  if (seat !== undefined && record.seating?.seats[seat]?.left) throw createRefusal(MATCH_REASONS, 'match_left');
  validateEpoch(request, getEpoch(definition, record));

  const state = await updateState(definition, record.state, (draft) =>
    move.run(draft, copyInput(request.input), context),
  );
  if (move.idempotent && isEqualJson(state, record.state)) return record;
  const counted: MatchRecord = {
    ...record,
    turns: { ...record.turns, [mover]: turn + (move.idempotent ? 0 : 1) },
    moveIds: moveId ? { ...record.moveIds, [mover]: [moveId, ...moveIds].slice(0, MOVE_IDS_KEPT) } : record.moveIds,
    movedAt: calendarTime,
  };
  const moved = setState(environment, counted, state);
  return isSeated(moved) && !moved.seating.host ? setPresence(environment, moved, playerId, 'arrived') : moved;
}

export function createSender(
  { playerId, bot }: Omit<Participant, 'name'>,
  defaultCode: 'invalid' | 'not_playing',
): Sender {
  return {
    playerId,
    bot,
    refuse(message, code = defaultCode) {
      throw new Refusal(code, message, { reason: 'refused_by_game', parameters: { message } });
    },
  };
}

function requireMover(record: SeatedRecord, { playerId, bot }: MoveRequest): number {
  const seat = requireSeat(record, playerId);
  if (bot && !record.seating.seats[seat]?.bot) throw createRefusal(MATCH_REASONS, 'match_human_seat');
  return seat;
}

function validateEpoch({ epoch, move }: MoveRequest, current: number | string): void {
  if (epoch === current || (epoch === undefined && (current === 0 || move.idempotent))) return;
  throw createRefusal(MATCH_REASONS, epoch === undefined ? 'match_missing_epoch' : 'match_stale_epoch');
}

/** A move may change its input and then run again. A schema can return any class, which is passed through. */
function copyInput(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyInput);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, copyInput(field)]));
}
