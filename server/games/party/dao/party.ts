// A party's own record. Its members and its rounds' mazes and matches are in the same partition.
import { randomInt } from 'node:crypto';
import { formatSubjectKey } from '../../../../shared/engine/codes.ts';
import { UPPER_RANK_COUNT } from '../../../../shared/games/group/limits.ts';
import type { Difficulty } from '../../../../shared/games/maze/maze.ts';
import type { PartyView } from '../../../../shared/games/party/protocol.ts';
import { getRoundGame, type RoundGame } from '../../../../shared/games/party/rounds.ts';
import type { Timestamps } from '../../../engine/transactions/clock.ts';
import { UNPLAYED_TTL_MS } from '../../../engine/transactions/create.ts';
import type { Key } from '../../../engine/transactions/records.ts';
import type { Transaction } from '../../../engine/transactions/transaction.ts';
import type { HostedStatus } from '../../../services/hosting.ts';

export interface Settings {
  rounds: number;
  roundSeconds: number | null;
  difficulty: Difficulty;
  games: RoundGame[];
  pauseSeconds: number | null;
  contest: boolean;
  maxMembers?: number;
  locked: boolean;
  hideDescriptions: boolean;
  generatedNames: boolean;
  hideLowerRanks?: boolean;
}

/** Every move checks this record, so neither a join nor a result writes it. Times are in game time unless noted. */
export interface Party extends Settings {
  /** Undefined once the host has been forgotten. */
  hostId?: string;
  /** Undefined if the party's own code is short. */
  joinCode?: string;
  /** The seed of the mazes and codes, if they are to be repeatable. */
  seed?: string;
  /** The code of the group whose members alone may see it. */
  group?: string;
  /** Makes it an assignment, whose rounds are all open until then. In wall time, so that an outage does not move it. */
  dueAt?: number;
  /** For a group's daily puzzles: their day. */
  date?: string;
  revision: number;
  /** The `commandId` of the command that made `revision`. */
  commandId?: string;
  /** The game of each round that has started. */
  played: RoundGame[];
  /** The latest round, while it is being played. `closingAt` is set while everyone present has a result. */
  open?: { startedAt: number; endsAt?: number; closingAt?: number };
  nextAt?: number;
  podium?: boolean;
  podiumAt?: number;
  /** The rounds, past and future, whose mazes the host wrote. */
  ownMazes: { round: number; title: string }[];
  /** In wall time. */
  createdAt: number;
  /** In wall time. */
  changedAt: number;
  /** The code of the party that `party.again` created. */
  next?: string;
}

/** The event of a commit that changes the party's record. With `round`, no other round's game is affected. */
export interface PartyEvent {
  type: 'party';
  round?: number;
}

export const PARTY: Key<Party> = 'party';

/** An index with one entry, whose score differs after every change to the party's record or to a member's. */
export const VERSION_INDEX = 'version';

export function getPartyPartition(code: string): string {
  return formatSubjectKey({ game: 'party', code });
}

export function saveParty(tx: Transaction, party: Party, now: Timestamps, round?: number): void {
  tx.put(PARTY, party);
  changeVersion(tx);
  setTimers(tx, party, now);
  tx.publish({ type: 'party', round } satisfies PartyEvent);
}

export function setTimers(tx: Transaction, party: Party, now: Timestamps): void {
  const delayMs = getDeadlineDelay(party, now);
  tx.setTimer('advance', delayMs < Infinity ? delayMs : undefined);
  tx.setTimer('expire', party.ownMazes.length > 0 ? undefined : party.changedAt + UNPLAYED_TTL_MS - now.settled);
}

/** Index increments never conflict. The increment is random, since a promoted replica could repeat a count. */
export function changeVersion(tx: Transaction): void {
  tx.index('add', VERSION_INDEX, VERSION_INDEX, randomInt(1, 2 ** 24));
}

export function isPartyEvent(event: unknown): event is PartyEvent {
  return (event as Partial<PartyEvent> | undefined)?.type === 'party';
}

/** Returns the milliseconds until the party next changes without a command, or Infinity. */
export function getDeadlineDelay({ open, nextAt, podiumAt, dueAt }: Party, now: Timestamps): number {
  const deadline = Math.min(...[open?.endsAt, open?.closingAt, nextAt, podiumAt].map((time) => time ?? Infinity));
  return Math.min(deadline - now.game, ((open && dueAt) ?? Infinity) - now.settled);
}

/** Returns the number of the latest round to start, or 0. */
export function getLatestRound(party: Party): number {
  return party.played.length;
}

export function isRoundOpen(party: Party, round: number): boolean {
  return party.open !== undefined && (round === getLatestRound(party) || party.dueAt !== undefined);
}

export function getRoundStatus(party: Party, round: number): HostedStatus {
  const isOpen = isRoundOpen(party, round);
  return {
    closed: !isOpen,
    closesAt: isOpen ? party.open?.endsAt : undefined,
    hidePositions: party.contest,
    maxBoardRows: party.hideLowerRanks ? UPPER_RANK_COUNT : undefined,
  };
}

export function getPhase(party: Party): PartyView['phase'] {
  if (party.open) return 'playing';
  if (getLatestRound(party) === 0) return 'waiting';
  return getLatestRound(party) < party.rounds ? 'reveal' : 'over';
}

/** Returns undefined after the last round has started. */
export function getNextGame(party: Party): RoundGame | undefined {
  const round = getLatestRound(party) + 1;
  if (round > party.rounds) return undefined;
  return party.ownMazes.some((ownMaze) => ownMaze.round === round) ? 'maze' : getRoundGame(party.games, round);
}
