import { MATCH_REASONS } from '../../../shared/engine/match-reasons.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import type { Caller } from '../../engine/registry/game.ts';
import { deriveSeed } from '../../engine/transactions/create.ts';
import { readProfile } from '../../services/players/dao.ts';
import type { AnyDefinition } from '../definition/definition.ts';
import { createSeatedMatch } from '../rules/creation.ts';
import { countWins } from '../rules/match-info.ts';
import { FORGOTTEN_PREFIX, isPlayer, type SeatedRecord, type Seating, updateSeating } from '../rules/record.ts';
import { requireSeat, type SeatingOptions, takeSeat } from '../rules/seats.ts';
import type { MatchSnapshot } from '../rules/views.ts';
import type { MatchStore } from '../storage/match-store.ts';

/** All players derive the same seed, so their requests create one match. A cancelled rematch gets a successor. */
export async function joinRematch(
  store: MatchStore,
  { db, playerId, bot }: Caller,
  code: string,
): Promise<MatchSnapshot> {
  const { record } = await store.update<SeatedRecord>(db, code, (current) => current);
  const { seating } = record;
  const seat = requireSeat(record, playerId);
  validateRematch(seating);
  // The player may have changed their name since that match.
  const name = (await readProfile(db, playerId))?.name ?? seating.seats[seat]?.name ?? '';
  const player = { playerId, name, bot };

  const requested = seating.next ? await store.find(db, seating.next) : undefined;
  const seed = deriveSeed('rematch', code, `${record.createdAt}`, seating.seed, seating.next ?? '');
  const next =
    requested && requested.record.seating?.ending !== 'cancelled'
      ? requested.code
      : await store.create(db, seed, (environment) =>
          createSeatedMatch(environment, getRematchOptions(store.definition, seating), player),
        );
  await store.update<SeatedRecord>(db, code, (latest) =>
    latest.seating.next === seating.next && next !== seating.next ? updateSeating(latest, { next }) : latest,
  );
  return store.update<SeatedRecord>(db, next, (rematch, environment) => takeSeat(environment, rematch, player));
}

function validateRematch({ host, status, ending, seats }: Seating): void {
  if (host) throw createRefusal(MATCH_REASONS, 'match_hosted');
  if (status !== 'over') throw createRefusal(MATCH_REASONS, 'match_not_over');
  if (ending === 'cancelled') throw createRefusal(MATCH_REASONS, 'match_cancelled');
  if (seats.some(({ playerId }) => playerId.startsWith(FORGOTTEN_PREFIX))) {
    throw createRefusal(MATCH_REASONS, 'match_opponent_forgotten');
  }
}

function getRematchOptions({ getRematchInput }: AnyDefinition, seating: Seating): SeatingOptions {
  const { input, seats, pool } = seating;
  return {
    origin: 'rematch',
    input: getRematchInput ? getRematchInput(input) : input,
    seatCount: seats.length,
    bots: seats.flatMap(({ botId }) => botId ?? []),
    invited: seats.filter(isPlayer).map(({ playerId }) => playerId),
    wins: Object.fromEntries(seats.map(({ playerId }, index) => [playerId, countWins(seating, index)])),
    private: seating.private,
    pool,
  };
}
