// A hosted match stores no names, ids or closing time. They are merged in from its host's table on every read.
import { createSeededRandom } from '../../../shared/engine/random.ts';
import type { HostedResult, HostedTable } from '../../services/hosting.ts';
import { resolveSettings } from '../rules/creation.ts';
import { isSeatFinished } from '../rules/match-info.ts';
import { type Environment, type MatchRecord, type SeatedRecord, updateSeating } from '../rules/record.ts';
import { createEmptyMatch, startMatch } from '../rules/seats.ts';

/** Returns the match at `table` as of the current time. It runs `setup` if there is no stored record. */
export async function loadHostedMatch(
  environment: Environment,
  stored: MatchRecord | undefined,
  table: HostedTable,
): Promise<SeatedRecord> {
  const record = mergeTable(
    (stored as SeatedRecord | undefined) ?? (await startHostedMatch(environment, table)),
    table,
  );
  const hasTimedOut =
    record.seating.status === 'playing' && (table.closed || (table.closesAt ?? Infinity) <= environment.now);
  return hasTimedOut ? updateSeating(record, { status: 'over', ending: 'timeout' }) : record;
}

/** Returns the record without what `loadHostedMatch` merges in. */
export function removeHostedFields(record: SeatedRecord): SeatedRecord {
  const seats = record.seating.seats.map((seat) => ({ ...seat, playerId: '', name: '' }));
  const reopened = record.seating.ending === 'timeout' && ({ status: 'playing', ending: undefined } as const);
  return updateSeating(record, { seats, host: undefined, ...reopened });
}

/** The results of the seats that have finished, or whose score has become known, since `previous`. */
export function listNewResults(
  { definition }: Environment,
  previous: SeatedRecord,
  record: SeatedRecord,
): HostedResult[] {
  const { seats, scores } = record.seating;
  return seats.flatMap(({ playerId, bot }, index) => {
    const isNew = scores
      ? !previous.seating.scores
      : isSeatFinished(definition, record, index) && !isSeatFinished(definition, previous, index);
    return isNew ? { playerId, bot, score: scores?.[index], counts: { moveCount: record.turns[index] ?? 0 } } : [];
  });
}

function mergeTable(record: SeatedRecord, { seats, closed, closesAt }: HostedTable): SeatedRecord {
  return updateSeating(record, {
    seats: seats.map(({ playerId, name, bot }, index) => ({ ...record.seating.seats[index], playerId, name, bot })),
    host: { endsAt: closesAt, closed },
  });
}

async function startHostedMatch(current: Environment, table: HostedTable): Promise<SeatedRecord> {
  const environment = { ...current, now: table.startedAt, random: createSeededRandom(table.privateSeed) };
  const { input } = await resolveSettings(environment, 'find', {}, { playerId: '', bot: false });
  const options = { input, origin: 'hosted', seed: table.privateSeed, seatCount: table.seats.length } as const;
  return startMatch(environment, mergeTable(createEmptyMatch(environment, options), table), table.sharedSeed);
}
