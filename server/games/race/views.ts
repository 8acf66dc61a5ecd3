import { getDayClosingTime } from '../../../shared/games/daily/closing-time.ts';
import type { RaceView } from '../../../shared/games/race/protocol.ts';
import {
  countVisibleRows,
  getOutcome,
  getRows,
  getVisibleDeadline,
  type Race,
} from '../../../shared/games/race/race.ts';
import type { MatchInfo, MatchViewContext } from '../../matches/index.ts';
import { isPractice, type RaceInput } from './input.ts';

/** A race's view, less the fields that the engine adds. */
export type RaceFields = Omit<RaceView, 'kind' | 'race' | 'seq' | 'turn' | 'epoch' | 'match'>;

/** The only function that selects what a viewer is sent. `race` is undefined until the match has started. */
export function buildRaceView(race: Race | undefined, context: MatchViewContext<RaceInput>): RaceFields {
  const { match, seat: viewerSeat, calendarTime, wallTime } = context;
  const { mode, daily } = match.input;
  const isOver = match.status === 'over';
  const isSecretInUse = daily ? calendarTime < getDayClosingTime(daily.date) : match.host?.closed === false;
  const isRevealed = isOver && (viewerSeat !== undefined || !isSecretInUse);
  const toWallTime = (time: number | undefined): number | undefined => time && wallTime(time);

  const players = match.seats.map(({ playerId, name, bot, online, forfeitsAt, wins, rating }, seat) => {
    const rows = race ? getRows(race, seat) : [];
    const visibleRows = race && !isOver ? rows.slice(0, countVisibleRows(race, seat, viewerSeat)) : rows;
    const deadline = match.host?.endsAt ?? (race && getVisibleDeadline(race, seat, viewerSeat));
    return {
      playerId,
      name,
      bot,
      online: online || seat === viewerSeat,
      forfeitsAt: seat === viewerSeat ? undefined : toWallTime(forfeitsAt),
      feedback: visibleRows.map(({ exact, misplaced }) => ({ exact, misplaced })),
      guesses: isRevealed ? rows : undefined,
      endsAt: isOver ? undefined : toWallTime(deadline),
      wins,
      rating,
    };
  });

  return {
    phase: match.status === 'waiting' && match.startsAt !== undefined ? 'countdown' : match.status,
    mode,
    origin: getOrigin(match),
    rated: match.rated,
    daily: daily && {
      date: daily.date,
      closesAt: getDayClosingTime(daily.date),
      practice: isPractice(daily, match.endedAt ?? calendarTime),
    },
    startsAt: toWallTime(match.startsAt),
    guesses: race && viewerSeat !== undefined ? getRows(race, viewerSeat) : [],
    players,
    secret: isRevealed ? race?.secret : undefined,
    winner: isOver ? (match.seats[match.scores?.indexOf(1) ?? -1]?.playerId ?? null) : undefined,
    ending: match.ending === 'finished' ? race && getOutcome(race)?.ending : match.ending,
    next: match.next,
  };
}

function getOrigin({ origin, input, seatCount, seats }: MatchInfo<RaceInput>): RaceView['origin'] {
  if (origin === 'hosted' || origin === 'quick') return origin;
  if (input.daily) return 'daily';
  if (seatCount === 1) return 'solo';
  if (seats.some(({ botId }) => botId)) return 'bot';
  return origin === 'rematch' ? origin : 'invitation';
}
