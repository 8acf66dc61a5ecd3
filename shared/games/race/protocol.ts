import * as v from 'valibot';
import {
  code,
  createEnumSchema,
  createIntegerSchema,
  createTextSchema,
  createTimestampSchema,
  date,
  doc,
  isBot,
  key,
  name,
  playerId,
  seq,
} from '../../engine/fields.ts';
import { type LADDER_COMMANDS, LADDER_EVENTS, type LadderView, PlayerRating } from '../../engine/ladder.ts';
import { MatchView, SeatRating } from '../../engine/match.ts';
import { createRefusal } from '../../engine/refusal.ts';
import { parseGuess } from './code.ts';
import { BOT_IDS } from './opponents.ts';
import { ENDINGS, MODES } from './race.ts';
import { RACE_REASONS } from './reasons.ts';

const guess = createTextSchema<string>((text) => {
  const result = parseGuess(text);
  return result.ok
    ? { value: result.guess }
    : createRefusal(RACE_REASONS, 'race_invalid_guess', { message: result.reason });
});

export const RACE_COMMANDS = {
  'race.create': doc(
    'Makes a race and takes its first seat.',
    v.object({
      name,
      mode: v.optional(createEnumSchema(MODES), 'sprint'),
      opponent: doc(
        '`none` is a solo game; the last three are bots.',
        v.optional(createEnumSchema(['friend', 'none', ...BOT_IDS]), 'friend'),
      ),
      key,
    }),
  ),
  'race.daily': doc(
    'Answers with the sender’s solo game on a private permutation of the code of the day, and always with that same game.',
    v.object({
      name,
      date: doc('A day in UTC, as YYYY-MM-DD. One that has closed is played for practice.', v.optional(date)),
    }),
  ),
  'race.join': doc('Takes the second seat. A third player gets `full`, and watches.', v.object({ race: code, name })),
  'race.find': doc(
    'Quick match. Answers with the sender’s race, waiting or filled. They stay in the queue while subscribed to it.',
    v.object({ name }),
  ),
  'race.look': doc('Answers with the race as this player may see it.', v.object({ race: code })),
  'race.guess': doc(
    'Plays a guess. A malformed one costs no turn.',
    v.object({
      race: code,
      guess: doc('Four of `r o y g b p`, or whole colour names. Case, spaces and commas make no difference.', guess),
      turn: doc('The number of guesses that the player has made so far.', createIntegerSchema(0)),
    }),
  ),
  'race.resign': doc('Loses the race, or cancels one that is still waiting.', v.object({ race: code })),
  'race.cancel': doc(
    'Cancels a race that is still waiting. If it has started meanwhile, it changes nothing.',
    v.object({ race: code }),
  ),
  'race.claim': doc('Wins a race whose other player has been away for 30 s.', v.object({ race: code })),
  'race.rematch': doc('Answers with the next race, which starts when both have asked.', v.object({ race: code })),
};

export const INVITATION_COMMANDS = {
  'invitation.look': doc(
    'Follows a race that is waiting, without being there: it does not start until the sender uses `race.look`.',
    v.object({ invitation: doc('The race’s code.', code) }),
  ),
};

export const PUZZLE_COMMANDS = {
  'puzzle.look': doc(
    'Answers with the board of a day’s code. It subscribes to nothing.',
    v.object({ date: doc('A day in UTC, as YYYY-MM-DD. Today, if it is left out.', v.optional(date)) }),
  ),
};

const feedback = {
  exact: doc('Pegs of the right colour in the right place.', v.number()),
  misplaced: doc('Among the rest, those of a right colour in a wrong place.', v.number()),
};
const Row = v.object({ guess: v.string(), ...feedback });

const phase = v.picklist(['waiting', 'countdown', 'playing', 'over']);
const online = doc('Whether they are subscribed to the race, on any server.', v.boolean());

const outcome = {
  winner: doc('Only when over: a player’s id, or null.', v.optional(v.nullable(v.string()))),
  ending: v.optional(v.picklist(ENDINGS)),
};

export const RaceView = v.object({
  kind: v.literal('race'),
  race: v.string(),
  seq,
  turn: doc('How many guesses the viewer has made.', v.number()),
  epoch: doc('Always 0, so a guess needs none.', v.number()),
  match: doc('The seats and the result, as in every match.', MatchView),
  phase: doc('It is `waiting` until both seats are taken and both players are `online`.', phase),
  mode: v.picklist(MODES),
  origin: v.picklist(['invitation', 'solo', 'bot', 'quick', 'rematch', 'daily', 'hosted']),
  rated: doc('True for a quick match between people, unless it ends before both have guessed.', v.boolean()),
  daily: doc(
    'In a game on a day’s code.',
    v.optional(
      v.object({
        date: v.string(),
        closesAt: createTimestampSchema('When the day’s board closes'),
        practice: doc('It was not finished by then, so it is not on the board.', v.boolean()),
      }),
    ),
  ),
  startsAt: v.optional(createTimestampSchema('When the countdown ends')),
  guesses: doc('The viewer’s own.', v.array(Row)),
  players: v.array(
    v.object({
      playerId,
      name: v.string(),
      bot: isBot,
      online,
      forfeitsAt: v.optional(createTimestampSchema('From when `race.claim` wins against this player, who is away')),
      feedback: doc(
        'In `steady`, others see a row only once both have played it or finished.',
        v.array(v.object(feedback)),
      ),
      guesses: doc('Only when the viewer may see `secret`.', v.optional(v.array(Row))),
      endsAt: v.optional(createTimestampSchema('When this player’s time runs out')),
      wins: doc('The running score of this race and the ones it is a rematch of.', v.number()),
      rating: doc('In a rated race. `change` arrives just after its end.', v.optional(SeatRating)),
    }),
  ),
  secret: doc(
    'Only when over, and not if cancelled. Until its day or round has closed, only its own players see it.',
    v.optional(v.string()),
  ),
  ...outcome,
  next: doc(
    'The rematch that a player has asked for. On a cancelled quick match: the race its player was seated in instead.',
    v.optional(v.string()),
  ),
});

export const InvitationView = v.object({
  kind: v.literal('invitation'),
  invitation: v.string(),
  seq,
  phase,
  players: v.array(v.object({ playerId, name: v.string(), bot: isBot, online })),
  ...outcome,
});

const resultFields = { guesses: v.number(), ms: doc('From the start of the game to its last guess.', v.number()) };
const puzzleRows = v.array(v.object({ rank: v.number(), playerId, name: v.string(), ...resultFields }));

export const PuzzleView = v.object({
  kind: v.literal('puzzle'),
  date: v.string(),
  closesAt: createTimestampSchema('When the board closes'),
  closed: v.boolean(),
  secret: doc(
    'The code that each game’s secret was a permutation of. Once it has closed, if anyone played.',
    v.optional(v.string()),
  ),
  rows: doc('The best 100 people who cracked it, by guesses and then by time.', puzzleRows),
  bots: doc('The best 10 programs.', puzzleRows),
  spread: doc('How many people cracked it in 1, 2, … 10 guesses, and last how many did not.', v.array(v.number())),
  you: doc(
    'The sender’s result, a moment after their game ends.',
    v.optional(
      v.object({
        race: v.string(),
        ...resultFields,
        rank: doc('If they cracked it.', v.optional(v.number())),
        of: doc('How many have finished.', v.number()),
      }),
    ),
  ),
});

/** The fields that races add to the `player` view. */
export const RACE_RECORD_FIELDS = {
  rating: doc('After their first rated race.', v.optional(PlayerRating)),
  recent: doc(
    'Their last 20 races, newest first.',
    v.array(
      v.object({
        race: v.string(),
        at: createTimestampSchema('When it ended'),
        opponent: v.optional(v.object({ playerId, name: v.string(), bot: isBot })),
        result: v.picklist(['won', 'lost', 'drawn']),
        guesses: v.number(),
        change: SeatRating.entries.change,
      }),
    ),
  ),
};

export type RaceView = v.InferOutput<typeof RaceView>;
export type InvitationView = v.InferOutput<typeof InvitationView>;
export type PuzzleView = v.InferOutput<typeof PuzzleView>;
export type RaceRecord = v.InferOutput<v.ObjectSchema<typeof RACE_RECORD_FIELDS, undefined>>;

export const RACE_EVENTS = {
  'race.update': doc('The subscriber’s new view of a race.', RaceView),
  'invitation.update': doc('The new view of a race that is followed from elsewhere.', InvitationView),
  ...LADDER_EVENTS,
};

type RaceCommands = typeof RACE_COMMANDS & typeof INVITATION_COMMANDS & typeof PUZZLE_COMMANDS & typeof LADDER_COMMANDS;

declare module '../../engine/commands.ts' {
  interface Commands extends RaceCommands {}
  interface Views {
    race: RaceView;
    invitation: InvitationView;
    puzzle: PuzzleView;
    ladder: LadderView;
  }
}
