// The only place where a match turns into something that is sent.
import type { MatchView, SeatView } from '../../../shared/engine/match.ts';
import type { MatchInfo, SeatInfo } from '../definition/contexts.ts';
import type { AnyDefinition, Envelope } from '../definition/definition.ts';
import { copyJson, isEqualJson, isPlainObject } from './json.ts';
import { getMatchInfo } from './match-info.ts';
import { type Environment, findSeat, isSeated, type MatchRecord, type SeatedRecord, updateSeating } from './record.ts';
import { copyState } from './state.ts';

const ENGINE_FIELDS = ['kind', 'seq', 'turn', 'epoch'];

/** A match as of one commit. */
export interface MatchSnapshot<Record extends MatchRecord = MatchRecord> {
  code: string;
  /** The partition's commit number. */
  seq: number;
  record: Record;
}

export type FullView = Envelope & { match?: MatchView };

/** A view, less `kind`, the code and `seq`. */
interface ViewContent extends Pick<FullView, 'turn' | 'epoch' | 'match'> {
  /** What the definition returned. */
  fields: object;
}

/** The spectators' view, then each seat's. One that threw is undefined. */
type AllViews = (ViewContent | undefined)[];

/** A commit builds every view in order to compare it. Its answer, its broadcast and the next commit reuse them. */
const viewsByRecord = new WeakMap<MatchRecord, AllViews>();

export function getEpoch(definition: AnyDefinition, { state, deadlineCount = 0 }: MatchRecord): number | string {
  if (!definition.getEpoch || state === undefined) return deadlineCount;
  const epoch = definition.getEpoch(state);
  if (typeof epoch === 'string' || Number.isFinite(epoch)) return epoch;
  throw new TypeError(`The getEpoch of ${definition.name} must return a number or a string, and returned ${epoch}.`);
}

export function buildView(environment: Environment, snapshot: MatchSnapshot, playerId: string): FullView {
  const { name } = environment.definition;
  const { turn, epoch, match, fields } = buildViewContent(environment, snapshot.record, playerId);
  return { kind: name, [name]: snapshot.code, seq: getViewSeq(snapshot, playerId), turn, epoch, match, ...fields };
}

export function getViewSeq({ seq, record }: MatchSnapshot, playerId: string): number {
  if (!record.seating) return seq;
  const { viewSeqs, host } = record.seating;
  // A host closes its matches without writing to them.
  return (viewSeqs?.[(findSeat(record, playerId) ?? -1) + 1] ?? 1) + (host?.closed ? 1 : 0);
}

/** Throws whatever the definition's `view` throws for this player. */
export function buildViewContent(environment: Environment, record: MatchRecord, playerId: string): ViewContent {
  const { definition, wallTime, calendarTime } = environment;
  if (isSeated(record)) {
    const seat = findSeat(record, playerId);
    const built = viewsByRecord.get(record)?.[(seat ?? -1) + 1];
    return built ?? buildSeatedContent(environment, record, getMatchInfo(definition, record), seat);
  }
  const fields = definition.view(copyState(definition, record.state), playerId, { wallTime, calendarTime });
  const turn = record.turns[playerId] ?? 0;
  return { fields: validateFields(definition, fields), turn, epoch: getEpoch(definition, record) };
}

export function buildSeatView(seat: SeatInfo, wallTime: Environment['wallTime']): SeatView {
  const { playerId, name, bot, online, forfeitsAt, left, wins, rating } = seat;
  return { playerId, name, bot, online, forfeitsAt: forfeitsAt && wallTime(forfeitsAt), left, wins, rating };
}

/** Raises the `seq` of each view that differs from its view of `previous`, and of no other. */
export function updateViewSeqs(
  environment: Environment,
  previous: MatchRecord | undefined,
  next: SeatedRecord,
): SeatedRecord {
  const { viewSeqs: previousSeqs = [1] } = next.seating;
  const views = buildAllViews(environment, next);
  const previousViews = previous
    ? (viewsByRecord.get(previous) ?? buildAllViews(environment, previous as SeatedRecord))
    : [];
  // A viewer who takes or loses a seat changes to another counter, which must not be behind their last one.
  const minSeq = previous?.state === undefined ? Math.max(...previousSeqs) : 1;
  const viewSeqs = views.map((view, index) => {
    const seq = previousSeqs[index] ?? 1;
    return isEqualJson(view, previousViews[index]) ? seq : Math.max(seq, minSeq) + 1;
  });
  const record = updateSeating(next, { viewSeqs });
  viewsByRecord.set(record, views);
  return record;
}

function buildAllViews(environment: Environment, record: SeatedRecord): AllViews {
  const info = getMatchInfo(environment.definition, record);
  return [undefined, ...info.seats.keys()].map((seat) => {
    try {
      return buildSeatedContent(environment, record, info, seat);
    } catch {
      // One viewer's failing view must not fail another's move. It throws again, and is logged, when it is sent.
      return undefined;
    }
  });
}

function buildSeatedContent(
  environment: Environment,
  record: SeatedRecord,
  info: MatchInfo,
  seat: number | undefined,
): ViewContent {
  const { definition, wallTime, calendarTime } = environment;
  const { status, seatCount, scores, ending, startsAt, rated, next, host } = info;
  const match: MatchView = {
    status,
    seat,
    seats: info.seats.map((seatInfo) => buildSeatView(seatInfo, wallTime)),
    seatCount,
    scores,
    ending,
    startsAt: startsAt && wallTime(startsAt),
    hosted: host && true,
    endsAt: host?.endsAt && wallTime(host.endsAt),
    rated,
    next,
  };
  const viewerId = seat === undefined ? '' : (info.seats[seat]?.playerId ?? '');
  const context = { wallTime, calendarTime, seat, match: info };
  const fields =
    record.state === undefined
      ? (definition.waitingView?.(viewerId, context) ?? {})
      : definition.view(copyState(definition, record.state), viewerId, context);
  const turn = seat === undefined ? 0 : (record.turns[seat] ?? 0);
  // `fields` comes first, since a comparison nearly always ends there.
  return { fields: validateFields(definition, fields), turn, epoch: getEpoch(definition, record), match };
}

function validateFields({ name, seats }: AnyDefinition, returned: unknown): object {
  const fields = copyJson(returned, `The view of ${name}`);
  if (!isPlainObject(fields)) throw new TypeError(`The view of ${name} must return an object.`);
  const isReserved = (field: string): boolean =>
    field === name || (field === 'match' ? !!seats : ENGINE_FIELDS.includes(field));
  const reserved = Object.keys(fields).find(isReserved);
  if (reserved) throw new TypeError(`The view of ${name} has a field "${reserved}", which the engine sets. Rename it.`);
  return fields;
}
