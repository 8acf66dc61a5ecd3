import { nanoid } from 'nanoid';
import { formatSubjectKey } from '../../../shared/engine/codes.ts';
import { secureRandom } from '../../../shared/engine/random.ts';
import { Refusal } from '../../../shared/engine/refusal.ts';
import { getOnlinePlayerIds, PRESENCE } from '../../engine/presence/presence.ts';
import { createNotFoundRefusal } from '../../engine/registry/game.ts';
import { StoreUnavailable } from '../../engine/store/core/contract.ts';
import { type Timestamps, toWallTime } from '../../engine/transactions/clock.ts';
import { createOnce, UNPLAYED_TTL_MS } from '../../engine/transactions/create.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { ReadCache } from '../../engine/transactions/read-cache.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { INVISIBLE, type Transaction } from '../../engine/transactions/transaction.ts';
import type { Host, HostedTable, Hosting } from '../../services/hosting.ts';
import { emitResult } from '../../services/results/outbox.ts';
import type { AnyDefinition } from '../definition/definition.ts';
import { runOverdueDeadlines, startIfDue } from '../rules/deadlines.ts';
import { applyPresence } from '../rules/presence.ts';
import { type Environment, isPlayer, isSeated, type MatchRecord, type SeatedRecord } from '../rules/record.ts';
import { encodeRecord, migrateRecord } from '../rules/state.ts';
import { buildView, buildViewContent, type FullView, type MatchSnapshot, updateViewSeqs } from '../rules/views.ts';
import { listNewResults, loadHostedMatch, removeHostedFields } from './hosted.ts';
import { registerPlayers } from './players.ts';
import { getSchedule, NO_TIMERS, type Schedule, saveSchedule, type TimerName } from './timers.ts';

export const MATCH_KEY: Key<MatchRecord> = 'game';

/** Where a match is stored: in a partition of its own, or in its host's. */
export interface MatchLocation {
  code: string;
  partition: string;
  key: Key<MatchRecord>;
  timerPrefix: string;
  hosting?: Hosting;
}

/** Published with every change, so that subscribers' servers need not read the record again. */
export interface MatchEvent {
  type: 'match';
  game: string;
  code: string;
  record: MatchRecord;
  /** Identifies the `MatchStore` that committed it. */
  writerId: string;
}

/** Returns the next record, or the same one to change nothing. It may run several times. */
export type DecideMatch<Record extends MatchRecord = MatchRecord> = (
  record: Record,
  environment: Environment,
  tx: Transaction,
) => Promise<MatchRecord> | MatchRecord;

export interface UpdateOptions {
  /** Records from the previous commit, which spare a read. */
  cache?: ReadCache;
  /** A move leaves presence alone, so that it does not conflict with subscriptions. */
  ignoresPresence?: boolean;
  ignoresDeadlines?: boolean;
  /** The timer whose handler this is. It is set again even if nothing changes, since an outage makes timers early. */
  timer?: TimerName;
  /** The command's input, in which players may be named. */
  input?: unknown;
  /** If this player's new view throws, nothing is stored, since they will be told that their command failed. */
  senderId?: string;
}

/** The stored matches of one definition. Each is one record, and every change is one `update`. */
export class MatchStore {
  readonly definition: AnyDefinition;
  readonly writerId = nanoid(8);
  readonly #host: Host | undefined;

  constructor(definition: AnyDefinition, host?: Host) {
    this.definition = definition;
    this.#host = definition.seats && host;
  }

  locate(code: string): MatchLocation {
    const subjectKey = formatSubjectKey({ game: this.definition.name, code });
    const hosting = this.#host?.(code);
    return hosting
      ? { code, partition: hosting.partition, key: `${hosting.prefix}match`, timerPrefix: `${subjectKey}:`, hosting }
      : { code, partition: subjectKey, key: MATCH_KEY, timerPrefix: '' };
  }

  createEnvironment(time: Timestamps, clockOffset = 0): Environment {
    return {
      definition: this.definition,
      now: time.game + clockOffset,
      calendarTime: time.settled,
      clockOffset,
      random: secureRandom,
      wallTime: (gameTime) => toWallTime(gameTime - clockOffset, time),
    };
  }

  buildView(db: Database, snapshot: MatchSnapshot, playerId: string): FullView {
    try {
      return buildView(this.createEnvironment(db.now(), snapshot.record.clockOffset), snapshot, playerId);
    } catch (error) {
      throw this.addErrorContext(error, snapshot.code);
    }
  }

  /** Adds the game's code to an error from its definition, for the log. */
  addErrorContext(error: unknown, code: string): unknown {
    if (error instanceof Refusal || error instanceof StoreUnavailable) return error;
    const game = this.definition.name;
    return Object.assign(new Error(`The game ${game} ${code} failed`, { cause: error }), { game, code });
  }

  /** Returns the code of the match of `seed`. If there is none yet, `build` makes its first record. */
  create(
    db: Database,
    seed: string,
    build: (environment: Environment) => Promise<MatchRecord>,
    input?: unknown,
  ): Promise<string> {
    const { name: game, codePrefix: letter = 'G' } = this.definition;
    return createOnce(db, { game, letter }, seed, async (tx, code, time) => {
      const environment = this.createEnvironment(time, time.wall - time.game);
      const built = await startIfDue(environment, await build(environment));
      const record = await registerPlayers(db, { game, code }, undefined, built, input);
      saveRecord(tx, this.locate(code), record);
      saveSchedule(tx, '', NO_TIMERS, getSchedule(environment, record), environment.now);
      this.#emitResult(tx, code, record, time);
      tx.setTimer('expire', UNPLAYED_TTL_MS);
    });
  }

  /** Returns the record as it is stored, without running the definition. It finds no hosted match. */
  async read(db: Database, code: string): Promise<MatchRecord | undefined> {
    return (await db.read(formatSubjectKey({ game: this.definition.name, code }), [MATCH_KEY])).values[0];
  }

  /** Returns the match with its overdue changes made, or undefined if there is none. */
  find(db: Database, code: string, options?: UpdateOptions): Promise<MatchSnapshot | undefined> {
    return this.updateIfExists(db, code, (record) => record, options);
  }

  /** As `updateIfExists`, but throws `not_found`. */
  async update<Record extends MatchRecord = MatchRecord>(
    db: Database,
    code: string,
    decide: DecideMatch<Record>,
    options?: UpdateOptions,
  ): Promise<MatchSnapshot<Record>> {
    const snapshot = await this.updateIfExists(db, code, decide, options);
    if (!snapshot) throw createNotFoundRefusal(this.definition.name);
    return snapshot;
  }

  /** Applies presence and overdue deadlines, then `decide`, and commits if the record has changed. */
  async updateIfExists<Record extends MatchRecord = MatchRecord>(
    db: Database,
    code: string,
    decide: DecideMatch<Record>,
    options: UpdateOptions = {},
  ): Promise<MatchSnapshot<Record> | undefined> {
    const location = this.locate(code);
    try {
      const { value, seq } = await db.transact(
        location.partition,
        (tx, time) => this.#decideUpdate(db, tx, time, location, decide as DecideMatch, options),
        options.cache,
      );
      return value && { code, seq, record: value as Record };
    } catch (error) {
      throw this.addErrorContext(error, code);
    }
  }

  async #decideUpdate(
    db: Database,
    tx: Transaction,
    time: Timestamps,
    location: MatchLocation,
    decide: DecideMatch,
    { ignoresPresence, ignoresDeadlines, timer, input, senderId }: UpdateOptions,
  ): Promise<MatchRecord | undefined> {
    const { definition } = this;
    const { code, key, hosting } = location;
    const readsPresence = definition.seats && !ignoresPresence;
    const [stored] = await (readsPresence && !hosting ? tx.get(key, PRESENCE) : tx.get(key));
    const table = await hosting?.readTable(tx, definition.name);
    if (hosting ? !table : !stored) return undefined;
    const environment = this.createEnvironment(time, stored?.clockOffset);
    const migrated = stored && migrateRecord(definition, stored);
    const previous = (table ? await loadHostedMatch(environment, migrated, table) : migrated) as MatchRecord;

    let record = readsPresence ? await readPresence(tx, environment, previous as SeatedRecord, table) : previous;
    if (!ignoresDeadlines) record = await runOverdueDeadlines(environment, record);
    record = await startIfDue(environment, await decide(record, environment, tx));
    const isUnchanged = stored && record === previous;
    if (isUnchanged && !timer) return record;

    // A migration may have moved the deadline, and a timer's handler must set that timer again.
    const schedule: Partial<Schedule> = stored?.version === previous.version ? getSchedule(environment, previous) : {};
    if (timer) delete schedule[timer];
    saveSchedule(
      tx,
      location.timerPrefix,
      stored ? schedule : NO_TIMERS,
      getSchedule(environment, record),
      environment.now,
    );
    if (isUnchanged) {
      tx.publish(INVISIBLE);
      return record;
    }

    const subject = { game: definition.name, code };
    if (!hosting) record = await registerPlayers(db, subject, previous, record, input);
    if (isSeated(record)) record = updateViewSeqs(environment, previous, record);
    if (senderId) buildViewContent(environment, record, senderId);
    // A migration is stored only with a change of state, so that a faulty one can still be corrected.
    const keepsOldVersion = stored && migrated !== stored && record.state === previous.state;
    saveRecord(tx, location, keepsOldVersion ? { ...record, version: stored.version, state: stored.state } : record);
    if (hosting) {
      const results = listNewResults(environment, previous as SeatedRecord, record as SeatedRecord);
      if (results.length > 0) await hosting.saveResults(tx, results, time);
    }
    if (!previous.seating?.scores) this.#emitResult(tx, code, record, time);
    tx.publish({ type: 'match', ...subject, record, writerId: this.writerId } satisfies MatchEvent);
    return record;
  }

  #emitResult(tx: Transaction, code: string, { seating }: MatchRecord, time: Timestamps): void {
    if (!seating?.scores) return;
    const { scores, details } = seating;
    const seats = seating.seats.map((seat) => ({
      playerId: isPlayer(seat) || seat.botId ? seat.playerId : '',
      name: seat.name,
      bot: seat.bot,
    }));
    emitResult(tx, { game: this.definition.name, code, endedAt: time.wall, seats, scores, details });
  }
}

function saveRecord(tx: Transaction, { key, hosting }: MatchLocation, record: MatchRecord): void {
  const stored = hosting ? removeHostedFields(record as SeatedRecord) : record;
  tx.put(key, stored, encodeRecord(stored));
}

/** A hosted match reads its host's presence, which changes often, so it does that only while others can be affected. */
async function readPresence(
  tx: Transaction,
  environment: Environment,
  record: SeatedRecord,
  table?: HostedTable,
): Promise<SeatedRecord> {
  const { host, status, seats } = record.seating;
  if (host && (status !== 'playing' || seats.length === 1)) return record;
  const [presence] = await tx.get(PRESENCE);
  const onlineIds = getOnlinePlayerIds(presence);
  // A seat that the host has removed is away, even if its player is still subscribed or has been erased.
  const removalTimes = new Map(
    seats.flatMap(({ playerId, awaySince = environment.now }, seat) =>
      table?.seats[seat]?.isRemoved ? [[playerId, awaySince]] : [],
    ),
  );
  for (const playerId of removalTimes.keys()) onlineIds.delete(playerId);
  return applyPresence(environment, record, onlineIds, (playerId) => {
    const leftAt = presence?.leftAt[playerId];
    return removalTimes.get(playerId) ?? (leftAt === undefined ? undefined : leftAt + record.clockOffset);
  });
}
