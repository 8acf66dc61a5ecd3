import { nanoid } from 'nanoid';
import { setPresence } from './presence.ts';
import { type Environment, FORGOTTEN_PREFIX, findSeat, isSeated, type MatchRecord, updateSeat } from './record.ts';
import { resignSeat } from './seats.ts';
import { updateState } from './state.ts';

/** Resigns the player's seat, runs the definition's `forget`, and replaces their id wherever it remains. */
export async function forgetPlayer(
  environment: Environment,
  initial: MatchRecord,
  playerId: string,
): Promise<MatchRecord> {
  const seat = findSeat(initial, playerId);
  if (!isSeated(initial) || seat === undefined) return forgetInState(environment, initial, playerId);
  const resigned = await resignSeat(environment, initial, seat);
  const away = await setPresence(environment, resigned, playerId, { awaySince: environment.now });
  const anonymous = updateSeat(away, findSeat(away, playerId) ?? -1, { name: '', rating: undefined });
  return forgetInState(environment, anonymous, playerId);
}

export async function forgetInState(
  environment: Environment,
  initial: MatchRecord,
  playerId: string,
): Promise<MatchRecord> {
  const { definition, now, calendarTime, random } = environment;
  let record = initial;
  if (!JSON.stringify(record).includes(playerId)) return record;
  if (record.state !== undefined) {
    const context = { now, calendarTime, random };
    const state = await updateState(definition, record.state, (draft) => definition.forget?.(draft, playerId, context));
    record = { ...record, state };
  }
  return JSON.parse(JSON.stringify(record).replaceAll(playerId, FORGOTTEN_PREFIX + nanoid(playerId.length - 1)));
}
