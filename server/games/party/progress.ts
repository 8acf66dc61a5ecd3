// The transitions between rounds: by the host's command, by the clock, or because everyone has finished.
import { createRefusal, type Refusal } from '../../../shared/engine/refusal.ts';
import { PARTY_REASONS } from '../../../shared/games/party/reasons.ts';
import type { Timestamps } from '../../engine/transactions/clock.ts';
import { deriveSeed } from '../../engine/transactions/create.ts';
import { readAttendance } from './attendance.ts';
import { isParticipant } from './dao/draws.ts';
import { AWAY_IDS } from './dao/members.ts';
import { getLatestRound, getNextGame, getPhase, type Party } from './dao/party.ts';
import type { StoredParty } from './dao/reader.ts';
import { REPORT_TIMER } from './report.ts';
import type { RoundContext } from './rounds/kind.ts';
import { getRoundKind } from './rounds/kinds.ts';
import { getRoundType } from './rounds/match.ts';
import { findUnknownGameRefusal } from './settings.ts';

/** The delay between the last result and the round's end, so that the last player sees their result. */
const CLOSING_DELAY_MS = 3000;
/** The delay between the last round's end and the podium, since the host may not be at the screen. */
const PODIUM_DELAY_MS = 15_000;
/** A contest stops waiting for an entrant who has no result in this many consecutive rounds of one game. */
const MAX_MISSED_ROUNDS = 3;

/** Returns the party's new record, or the same object to change nothing. */
export type Transition = (context: RoundContext) => Party | Promise<Party>;

/** Returns the reason why the next round cannot start with `presentIds`, if there is one. */
export function findStartRefusal(
  { stored, matchGames }: RoundContext,
  presentIds: ReadonlySet<string>,
): Refusal | undefined {
  const game = getNextGame(stored.party);
  const type = getRoundType(matchGames, game);
  if (type?.format === 'teams' && presentIds.size < type.seats.min) {
    return createRefusal(PARTY_REASONS, 'party_too_few_players', { min: type.seats.min });
  }
  return findUnknownGameRefusal(game ? [game] : [], matchGames);
}

/** Starts the next round, or leaves it to the host if it cannot start. The previous round must have ended. */
export async function openRound(context: RoundContext): Promise<Party> {
  const { db, stored, now } = context;
  const { party } = stored;
  const game = getNextGame(party);
  if (!game || party.open) return party;
  const round = getLatestRound(party) + 1;
  const { present } = await readAttendance(db, stored);
  if (findStartRefusal(context, present)) return { ...party, nextAt: undefined };
  await getRoundKind(game).open({ ...context, round }, deriveSeed(party.seed, String(round)), present);
  const open = { startedAt: now.game, endsAt: addSeconds(now.game, party.roundSeconds) };
  return { ...party, played: [...party.played, game], open, nextAt: undefined };
}

export async function closeRound(context: RoundContext): Promise<Party> {
  const { db, tx, stored, now } = context;
  if (!stored.party.open) return stored.party;
  const { online, present, expected } = await readAttendance(db, stored);
  await getRoundKind(stored.party.played.at(-1)).close?.(context, expected);
  const awayIds = [...stored.members.keys()].filter((playerId) => !online.has(playerId) && !present.has(playerId));
  tx.put(AWAY_IDS, awayIds);
  tx.setTimer(REPORT_TIMER, 0);
  const party = scheduleNextPhase({ ...stored.party, open: undefined }, now.game);
  // No round starts automatically while no member is present.
  return present.size > 0 ? party : { ...party, nextAt: undefined };
}

/** Returns `party` with the times of its next automatic transition, counted from `now`. */
export function scheduleNextPhase(party: Party, now: number): Party {
  const phase = getPhase(party);
  return {
    ...party,
    nextAt: phase === 'reveal' ? addSeconds(now, party.pauseSeconds) : undefined,
    podium: phase === 'over' && party.contest,
    podiumAt: phase === 'over' && !party.contest ? now + PODIUM_DELAY_MS : undefined,
  };
}

/** `roundSeconds` is the total length and never shortens the round, so the operation is idempotent. */
export function extendRound(party: Party, roundSeconds: number | null): Party {
  const { open } = party;
  const endsAt = open && addSeconds(open.startedAt, roundSeconds);
  return open && (endsAt ?? Infinity) > (open.endsAt ?? Infinity) ? { ...party, open: { ...open, endsAt } } : party;
}

/** Returns the automatic transition that is due at `now`, if any. */
export function findDueTransition(
  stored: StoredParty,
  expectedIds: ReadonlySet<string>,
  { game: now, settled }: Timestamps,
): Transition | undefined {
  const { party } = stored;
  const { open } = party;
  const isDue = (time: number | undefined): boolean => time !== undefined && time <= now;
  if (isDue(party.podiumAt)) return () => ({ ...party, podium: true, podiumAt: undefined });
  if (!open) return isDue(party.nextAt) ? openRound : undefined;
  if (party.dueAt !== undefined) return party.dueAt <= settled ? closeRound : undefined;

  const isFinished = hasEveryoneFinished(stored, expectedIds);
  if (isDue(open.endsAt) || (isFinished && (party.contest || isDue(open.closingAt)))) return closeRound;
  if (isFinished === (open.closingAt !== undefined)) return undefined;
  return () => ({ ...party, open: { ...open, closingAt: isFinished ? now + CLOSING_DELAY_MS : undefined } });
}

/** False if none of `expectedIds` has a result. */
function hasEveryoneFinished({ party, members, draw }: StoredParty, expectedIds: ReadonlySet<string>): boolean {
  const round = getLatestRound(party);
  const participants = [...expectedIds].filter((playerId) => isParticipant(draw, playerId));
  const unfinished = participants
    .flatMap((playerId) => members.get(playerId) ?? [])
    .filter(({ results }) => !results[round]);
  if (unfinished.length === participants.length) return false;
  if (!party.contest) return unfinished.length === 0;

  const sameGameRounds = party.played.flatMap((game, index) => (game === party.played.at(-1) ? index + 1 : []));
  const recentRounds = sameGameRounds.slice(-1 - MAX_MISSED_ROUNDS, -1);
  return unfinished.every(
    ({ results }) => recentRounds.length === MAX_MISSED_ROUNDS && !recentRounds.some((recent) => results[recent]),
  );
}

function addSeconds(time: number, seconds: number | null): number | undefined {
  return seconds === null ? undefined : time + seconds * 1000;
}
