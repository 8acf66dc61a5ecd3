import * as v from 'valibot';
import { code, createEnumSchema, createIntegerSchema, doc, key, name, seq } from '../../engine/fields.ts';
import { MatchView } from '../../engine/match.ts';
import { DIRECTIONS } from '../maze/direction.ts';
import { MAX_ROOMS, REGIONS } from '../maze/maze.ts';
import { direction } from '../maze/protocol.ts';
import { MAX_TEAM_SEATS, MIN_TEAM_SEATS } from './limits.ts';

const MARK_KINDS = ['safe', 'trap'] as const;

const position = doc('A room’s index in reading order, from 0.', createIntegerSchema(0, MAX_ROOMS - 1));
const seatCount = v.optional(createIntegerSchema(MIN_TEAM_SEATS, MAX_TEAM_SEATS), MIN_TEAM_SEATS);

/** The payload fields that are the game's own. The match engine adds the rest. */
export const TEAM_INPUTS = {
  create: v.object({
    seatCount,
    botCount: doc('How many of the seats bots take.', v.optional(createIntegerSchema(0, MAX_TEAM_SEATS - 1), 0)),
  }),
  find: v.object({ seatCount }),
  move: v.object({ direction }),
  mark: v.object({ position, mark: doc('Null clears the mark.', v.nullable(createEnumSchema(MARK_KINDS))) }),
  ask: v.object({ position: doc('Null withdraws the question.', v.nullable(position)) }),
};

const team = { team: code };

export const TEAM_COMMANDS = {
  'team.create': doc(
    'Creates a team maze and takes its first seat. It starts when it is full.',
    v.object({ name, ...TEAM_INPUTS.create.entries, key }),
  ),
  'team.join': doc('Takes the next seat.', v.object({ ...team, name })),
  'team.find': doc('Quick match, with others who ask for that many seats.', v.object({ name, seatCount })),
  'team.look': doc('Answers with the match as this player may see it.', v.object(team)),
  'team.move': doc(
    'Takes one step.',
    v.object({ ...team, direction, turn: createIntegerSchema(0), epoch: v.optional(v.number()) }),
  ),
  'team.mark': doc('Marks a room that is not open yet.', v.object({ ...team, ...TEAM_INPUTS.mark.entries })),
  'team.ask': doc('Asks the team about a room.', v.object({ ...team, ...TEAM_INPUTS.ask.entries })),
  'team.start': doc('Creator only. Starts with the seats that are taken.', v.object(team)),
  'team.addBot': doc('Creator only. Seats a bot.', v.object({ ...team, bot: v.literal('scout') })),
  'team.resign': doc('Leaves for good. The others play on with that seat’s clues.', v.object(team)),
  'team.cancel': doc('Leaves a match that has not started.', v.object(team)),
  'team.rematch': doc('Answers with a new match for the same team.', v.object(team)),
};

const region = v.picklist(REGIONS);
const markKind = v.picklist(MARK_KINDS);

const ClueView = v.object({
  position: v.number(),
  ownerSeat: doc('The seat that can read this room’s clue.', v.number()),
  region,
  clue: doc('Only for its owner, until the match is over.', v.optional(v.object({ traps: v.number(), region }))),
});

const RoomView = v.object({
  ...ClueView.entries,
  doors: v.array(v.picklist(DIRECTIONS)),
  penalty: v.number(),
  treasure: v.optional(v.number()),
});

const Mark = v.object({ position: v.number(), mark: markKind, seat: v.number() });
const Question = v.object({ position: v.number(), seat: v.number() });

const ReviewEntry = v.object({
  ...Mark.entries,
  action: doc('Entering an unmarked room is a claim that it is safe.', v.picklist(['marked', 'entered'])),
  verdict: doc(
    '`unproved` was correct, but did not follow from that seat’s clues.',
    v.picklist(['proved', 'unproved', 'lucky', 'wrong']),
  ),
  clues: doc('The positions of the one or two clues that proved it.', v.array(v.number())),
});

const TeamResult = v.object({ score: doc('The mean of the scores.', v.number()), points: v.number() });

const TeamBoard = v.object({
  rows: v.number(),
  columns: v.number(),
  traps: doc('The maze’s number of traps.', v.number()),
  treasurePosition: doc('Its room is never a trap.', v.number()),
  position: doc('The viewer’s own.', v.optional(v.number())),
  health: doc('The viewer’s own.', v.optional(v.number())),
  rooms: doc('The rooms that anyone has entered.', v.array(RoomView)),
  givenClues: doc('The clues that are readable from the start.', v.array(ClueView)),
  marks: doc('Oldest first.', v.array(Mark)),
  questions: v.array(Question),
  explorers: doc(
    'By seat.',
    v.array(
      v.object({
        position: v.number(),
        health: v.number(),
        deathCount: v.number(),
        score: doc('Once they have reached the treasure.', v.optional(v.number())),
        absent: doc('Their clues have passed to a teammate.', v.boolean()),
      }),
    ),
  ),
  lives: doc('One more than the team’s deaths.', v.number()),
  progress: doc('From 0 to 100.', v.number()),
  guessCount: doc('Once it is over: the lucky guesses.', v.optional(v.number())),
  result: doc('Once everyone present has reached the treasure.', v.optional(TeamResult)),
  solution: doc('Once it is over: every room.', v.optional(v.array(RoomView))),
  review: doc('Once it is over: the marks and unmarked steps, in order.', v.optional(v.array(ReviewEntry))),
});

export const TeamView = doc(
  'The fields after `match` are absent until it starts.',
  v.object({
    kind: v.literal('team'),
    team: v.string(),
    seq,
    turn: doc('How many steps the viewer has taken.', v.number()),
    epoch: v.number(),
    match: MatchView,
    ...v.partial(TeamBoard).entries,
  }),
);

export const TEAM_EVENTS = { 'team.update': doc('The subscriber’s new view of a team maze.', TeamView) };

export type MarkKind = (typeof MARK_KINDS)[number];
export type Mark = v.InferOutput<typeof Mark>;
export type Question = v.InferOutput<typeof Question>;
export type ClueView = v.InferOutput<typeof ClueView>;
export type ReviewEntry = v.InferOutput<typeof ReviewEntry>;
export type TeamResult = v.InferOutput<typeof TeamResult>;
export type TeamBoard = v.InferOutput<typeof TeamBoard>;
export type TeamView = v.InferOutput<typeof TeamView>;

type TeamCommands = typeof TEAM_COMMANDS;

declare module '../../engine/commands.ts' {
  interface Commands extends TeamCommands {}
  interface Views {
    team: TeamView;
  }
}
