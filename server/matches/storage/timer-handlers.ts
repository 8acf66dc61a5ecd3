// The work that a match's timers do. Each handler is idempotent.
import type { Database } from '../../engine/transactions/database.ts';
import { removeFromLobby } from '../../services/matchmaking/lobby.ts';
import { reportMatchEnd, reportMatchStart, type SeatRatings } from '../../services/ratings/ratings.ts';
import { applyBotDecision, decideBotMove } from '../rules/bots.ts';
import { isRated } from '../rules/match-info.ts';
import { isSeated, type ReportStage, type SeatedRecord, updateSeating } from '../rules/record.ts';
import type { MatchStore } from './match-store.ts';
import { getUnreportedStage } from './timers.ts';

/** Plays the move of one bot that is due, and sets the timer for the next. */
export async function playBot(db: Database, store: MatchStore, code: string): Promise<void> {
  const snapshot = await store.find(db, code);
  if (!snapshot) return;
  const environment = store.createEnvironment(db.now(), snapshot.record.clockOffset);
  const decision = await decideBotMove(environment, snapshot).catch((error) => {
    throw store.addErrorContext(error, code);
  });
  await store.updateIfExists<SeatedRecord>(
    db,
    code,
    (record, current) => (decision ? applyBotDecision(current, record, decision) : record),
    { timer: 'bots' },
  );
}

/** Tells the lobby and the ladder that a match has started or ended, and stores the ratings in the match. */
export async function reportStage(db: Database, store: MatchStore, code: string): Promise<void> {
  const record = await store.read(db, code);
  const stage = record && getUnreportedStage(record);
  if (!stage || !isSeated(record)) return;
  const { listed, pool, seats } = record.seating;
  if (listed) await removeFromLobby(db, { game: store.definition.name, pool }, code);
  const ratings = await reportToLadder(db, code, record, stage);
  await store.updateIfExists<SeatedRecord>(
    db,
    code,
    (latest) => {
      // A player who has been forgotten since the read must not get a rating back.
      const hasSameSeats = latest.seating.seats.every(({ playerId }, index) => playerId === seats[index]?.playerId);
      if (!hasSameSeats || getUnreportedStage(latest) !== stage) return latest;
      const ratedSeats = latest.seating.seats.map((seat, index) => ({ ...seat, rating: ratings?.[index] }));
      return updateSeating(latest, { reported: stage, seats: ratedSeats });
    },
    { timer: 'report' },
  );
}

async function reportToLadder(
  db: Database,
  code: string,
  record: SeatedRecord,
  stage: ReportStage,
): Promise<SeatRatings> {
  const { ladder, seats, scores = [] } = record.seating;
  if (!ladder) return undefined;
  const match = { ladder, code, seats, isRated: isRated(record) };
  return stage === 'start' ? reportMatchStart(db, match) : reportMatchEnd(db, match, scores);
}
