import { getLeague, type League } from '../../../shared/engine/league.ts';
import { SEAT_COUNT } from '../../../shared/games/maze/limits.ts';
import type { BoardRow, MazeEvent, MazeFrame } from '../../../shared/games/maze/protocol.ts';
import type { RoomSet } from '../../../shared/games/maze/room-set.ts';
import type { Run } from '../../../shared/games/maze/run.ts';
import { appendEvents, compareResults, insertResult, type Result } from '../../../shared/games/maze/snapshot.ts';
import type { Projection } from '../../engine/broadcast/topic.ts';
import type { Clock } from '../../engine/transactions/clock.ts';
import { isStepEvent, type StepEvent } from './dao.ts';
import { filterFrame, memoizeByVisibility } from './frame-filter.ts';
import type { MazeKeys } from './keys.ts';
import type { DisplayProfile } from './player.ts';
import { type ActivePlayer, SeatTable } from './seat-table.ts';
import type { VisibilityCache } from './visibility.ts';

/** A player who has taken no step for this long is no longer filtered. */
export const IDLE_TIMEOUT_MS = 2 * 60_000;

/** The number of unseated players' deaths and victories that are sent as events between two sweeps. */
const MAX_CROWD_EVENTS = 2;

export interface ProjectionState {
  keys: MazeKeys;
  seq: number;
  closed: boolean;
  /** With it, frames carry the boards' first rows in place of `bests`, which would reveal the lower ones. */
  maxBoardRows?: number;
  /** The visible rooms of all viewers, or of each. */
  visibility: RoomSet | VisibilityCache;
  activePlayers: ActivePlayer[];
  /**
   * `activePlayers` was read after the other fields, at commit `seq`. A step up to that commit may be by a player who
   * had left by then, so `profiles` has every player who was read.
   */
  readLater?: { seq: number; profiles: Map<string, ActivePlayer['profile']> };
  graves: number[];
  victories: number;
  recent: MazeEvent[];
  boards: Record<League, BoardRow[]>;
  ranked: Record<League, number>;
}

/** A maze's active players and boards, updated from step events and sent as frames. */
export class MazeProjection implements Projection {
  readonly #state: ProjectionState;
  readonly #seats: SeatTable;
  readonly #clock: Pick<Clock, 'now'>;
  /** The pending frame, without the seat changes. */
  #next: MazeFrame | undefined;
  #lastEvents: MazeEvent[] = [];
  #snapshots: ((visibleRooms: RoomSet) => MazeFrame) | undefined;
  #crowdEventsLeft = MAX_CROWD_EVENTS;
  #hasUnsentGraves = false;

  constructor(state: ProjectionState, clock: Pick<Clock, 'now'>) {
    this.#state = state;
    this.#clock = clock;
    this.#seats = new SeatTable(state.graves.length);
    for (const activePlayer of state.activePlayers.splice(0)) this.#seats.add(activePlayer);
    this.#seats.takeChanges();
  }

  get seq(): number {
    return this.#state.seq;
  }

  /** The top of the people's board. */
  get people(): BoardRow[] {
    return this.#state.boards.people;
  }

  apply(seq: number, event: unknown): boolean {
    const { code, hosting } = this.#state.keys;
    const isApplied = isStepEvent(event)
      ? event.maze !== code || this.#applyStep(event)
      : hosting?.isAffectedBy(event) === false;
    if (isApplied) this.#state.seq = seq;
    if (seq >= (this.#state.readLater?.seq ?? Infinity)) this.#state.readLater = undefined;
    return isApplied;
  }

  sweep(): void {
    this.#seats.removeIdle(this.#clock.now().wall - IDLE_TIMEOUT_MS);
    this.#crowdEventsLeft = MAX_CROWD_EVENTS;
    if (this.#hasUnsentGraves) this.#pending.graves = this.#state.graves;
    this.#hasUnsentGraves = false;
  }

  changes(): ((playerId: string) => MazeFrame | undefined) | undefined {
    const { visibility } = this.#state;
    const frame = this.#takeFrame();
    if (typeof visibility === 'number') {
      const filtered = frame && filterFrame(frame, visibility);
      return filtered && (() => filtered);
    }
    const changedPlayerIds = visibility.takeChangedPlayerIds();
    if (!frame && changedPlayerIds.size === 0) return undefined;
    const getDeltaFrame = frame && memoizeByVisibility((visibleRooms) => filterFrame(frame, visibleRooms));
    const getCatchUpFrame = memoizeByVisibility((visibleRooms) =>
      filterFrame(this.#addPositions(frame, visibleRooms), visibleRooms),
    );
    return (playerId) =>
      (changedPlayerIds.has(playerId) ? getCatchUpFrame : getDeltaFrame)?.(visibility.getVisibleRooms(playerId));
  }

  snapshot(playerId: string): MazeFrame {
    const { visibility } = this.#state;
    this.#snapshots ??= memoizeByVisibility((visibleRooms) => filterFrame(this.#buildWholeFrame(), visibleRooms));
    return this.#snapshots(typeof visibility === 'number' ? visibility : visibility.getVisibleRooms(playerId));
  }

  #takeFrame(): MazeFrame | undefined {
    const { players, lives, crowd } = this.#seats.takeChanges();
    const frame = players || crowd ? this.#pending : this.#next;
    this.#next = undefined;
    this.#snapshots = undefined;
    this.#lastEvents = frame?.events ?? [];
    if (!frame) return undefined;
    frame.seq = this.seq;
    frame.players = players;
    frame.lives = lives;
    frame.crowd = crowd;
    return frame;
  }

  /** Returns `frame` with all positions in `visibleRooms`, for a viewer whose visible rooms have grown. */
  #addPositions(frame: MazeFrame | undefined, visibleRooms: RoomSet): MazeFrame {
    const { keys, seq, graves } = this.#state;
    const players = [...(frame?.players ?? []), ...this.#seats.listPositionsIn(visibleRooms)];
    return { maze: keys.code, seq, events: [], ...frame, players, crowd: this.#seats.crowd, graves, hidden: false };
  }

  /** It replaces the latest delta frame, so it includes that frame's events. */
  #buildWholeFrame(): MazeFrame {
    const { keys, seq, closed, graves, victories, recent, ranked } = this.#state;
    return {
      maze: keys.code,
      seq,
      whole: true,
      events: this.#lastEvents,
      recent,
      ...this.#seats.listSeated(),
      crowd: this.#seats.crowd,
      hidden: false,
      deaths: getSum(graves),
      victories,
      graves,
      ...this.#getVisibleBoards(),
      ranked,
      closed,
    };
  }

  #getVisibleBoards(): Pick<MazeFrame, 'board' | 'bots'> {
    const { boards, maxBoardRows } = this.#state;
    return { board: boards.people.slice(0, maxBoardRows), bots: boards.bots.slice(0, maxBoardRows) };
  }

  /** Returns false if the projection lacks the step's player and must be reloaded. */
  #applyStep(step: StepEvent): boolean {
    const { playerId, run, visibleRooms } = step;
    const { visibility, readLater } = this.#state;
    const activePlayer = this.#seats.get(playerId);
    const profile = step.profile ?? activePlayer?.profile ?? readLater?.profiles.get(playerId);
    if (!profile) return false;
    if (visibleRooms !== undefined && typeof visibility !== 'number')
      visibility.addVisibleRooms(playerId, visibleRooms);
    if (run?.kind === 'room' && activePlayer && (!step.profile || profile.bot === activePlayer.profile.bot)) {
      this.#seats.move(activePlayer, run.position, run.health, this.#clock.now().wall);
      return true;
    }
    const isSeated = activePlayer ? activePlayer.seat !== undefined : this.#canNameWinner(playerId);
    if (activePlayer) this.#seats.remove(activePlayer);
    if (run?.kind === 'room') {
      this.#seats.add({ playerId, profile, position: run.position, health: run.health, at: this.#clock.now().wall });
    } else if (run) {
      this.#applyEnding(step, profile, run, isSeated);
    }
    return true;
  }

  /** Where entering wins, no player takes a seat, so each frame names up to `SEAT_COUNT` winners. */
  #canNameWinner(playerId: string): boolean {
    const namedPlayerIds = new Set(this.#next?.events.map((event) => event.playerId));
    return namedPlayerIds.has(playerId) || namedPlayerIds.size < SEAT_COUNT;
  }

  #applyEnding(
    step: StepEvent,
    { name, bot }: DisplayProfile,
    run: Exclude<Run, { kind: 'room' }>,
    isSeated: boolean,
  ): void {
    const state = this.#state;
    const { playerId, result, isFirstResult = false } = step;
    const { kind: type, position } = run;
    const event: MazeEvent = { type, playerId, name, position, bot: bot || undefined };
    if (run.kind === 'death') {
      state.graves[position] = (state.graves[position] ?? 0) + 1;
      this.#pending.deaths = getSum(state.graves);
    } else {
      event.score = run.score;
      event.points = result?.points;
      this.#pending.victories = ++state.victories;
    }
    const [leader] = state.boards.people;
    const isRecord = result !== undefined && !bot && (!leader || compareResults(result, leader) < 0);
    if (result) this.#applyResult(result, bot, isFirstResult);
    state.recent = appendEvents(state.recent, [event]);
    if (isSeated || isRecord || this.#crowdEventsLeft-- > 0) this.#pending.events.push(event);
    else if (type === 'death') this.#hasUnsentGraves = true;
    if (isRecord) this.#pending.events.push({ ...event, type: 'record' });
  }

  #applyResult(result: Result, bot: boolean, isFirst: boolean): void {
    const { boards, ranked, maxBoardRows } = this.#state;
    const league = getLeague({ bot });
    const board = insertResult(boards[league], result);
    if (board !== boards[league]) {
      boards[league] = board;
      if (maxBoardRows) Object.assign(this.#pending, this.#getVisibleBoards());
      else this.#pending.bests = [...(this.#pending.bests ?? []), { ...result, bot }];
    }
    if (!isFirst) return;
    ranked[league]++;
    this.#pending.ranked = ranked;
  }

  /** The pending frame. Creating it schedules a send. All have one shape, which keeps the code that makes them fast. */
  get #pending(): MazeFrame {
    this.#next ??= {
      maze: this.#state.keys.code,
      seq: 0,
      events: [],
      players: undefined,
      lives: undefined,
      crowd: undefined,
      deaths: undefined,
      victories: undefined,
      graves: undefined,
      bests: undefined,
      ranked: undefined,
    };
    return this.#next;
  }
}

function getSum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
