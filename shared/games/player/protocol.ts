import * as v from 'valibot';
import {
  createIntegerSchema,
  createTimestampSchema,
  date,
  description,
  doc,
  name,
  playerId,
} from '../../engine/fields.ts';
import { RACE_RECORD_FIELDS } from '../race/protocol.ts';

export const DAYS_PER_WEEK = 7;
const MAX_DAYS = 60;

export const PLAYER_COMMANDS = {
  'player.look': doc(
    'Answers with all that the server remembers of the sender.',
    v.object({
      days: doc('How many days of history to give.', v.optional(createIntegerSchema(1, MAX_DAYS), DAYS_PER_WEEK)),
      until: doc('The last of those days, as YYYY-MM-DD. Today, if it is left out.', v.optional(date)),
    }),
  ),
  'player.rename': doc(
    'Keeps a name, and a description if one is given, for the sender’s other devices. So does any command that plays under one.',
    v.object({ name, description: doc('Up to 140 characters.', v.optional(description.wrapped)) }),
  ),
  'player.forget': doc(
    'Erases the sender’s name, description, mazes, scores and rating everywhere. Answers once that is done.',
    v.object({}),
  ),
};

const rankFields = {
  rank: doc('Their rank on that day’s board.', v.optional(v.number())),
  of: doc('How many are on that board.', v.optional(v.number())),
  ms: doc('How long it took them.', v.optional(v.number())),
};

export const PlayerDay = v.object({
  date: doc('In UTC, as YYYY-MM-DD.', v.string()),
  maze: doc(
    'If they entered that day’s maze.',
    v.optional(
      v.object({
        maze: v.string(),
        lives: doc('Used up to their first victory, or so far.', v.number()),
        points: doc('After their first victory, as are the rest.', v.optional(v.number())),
        score: v.optional(v.number()),
        ...rankFields,
      }),
    ),
  ),
  code: doc(
    'If they began that day’s code.',
    v.optional(
      v.object({
        race: v.string(),
        feedback: v.array(v.object({ exact: v.number(), misplaced: v.number() })),
        solved: doc('Once their game is over.', v.optional(v.boolean())),
        ...rankFields,
      }),
    ),
  ),
});

const listedGameFields = {
  title: v.string(),
  players: doc('How many have played in it.', v.number()),
  at: createTimestampSchema('When the player made or joined it, or 0 if that is not known'),
};

export const PlayerView = v.object({
  kind: v.literal('player'),
  playerId,
  name: doc('The last that they gave, on any device.', v.optional(v.string())),
  description: v.optional(v.string()),
  ...RACE_RECORD_FIELDS,
  today: doc('The server’s date in UTC, as YYYY-MM-DD.', v.string()),
  streak: doc(
    'Counts days on which they solved the maze or the code of the day.',
    v.object({
      current: doc('Days in a row, up to today or yesterday.', v.number()),
      best: v.number(),
      total: doc('All such days.', v.number()),
    }),
  ),
  daysPlayed: doc('Days on which they started the maze or the code of the day, solved or not.', v.number()),
  days: doc('Those of the days asked for on which they played, newest first.', v.array(PlayerDay)),
  mazes: doc(
    'The latest 50 that they have published, newest first.',
    v.array(v.object({ maze: v.string(), ...listedGameFields })),
  ),
  parties: doc(
    'The latest 20 that they have hosted or joined, newest first.',
    v.array(v.object({ party: v.string(), ...listedGameFields, host: doc('Whether they are its host.', v.boolean()) })),
  ),
  groups: doc('The groups that they own or belong to.', v.array(v.object({ group: v.string(), title: v.string() }))),
  policy: doc(
    'What this server’s operator has chosen.',
    v.object({
      groupsOnly: doc('Whether there is no public play.', v.optional(v.boolean())),
      publishing: doc('Whether mazes can be published.', v.boolean()),
      keepDays: doc('Results are deleted after this many days. Left out if they are kept.', v.optional(v.number())),
    }),
  ),
});

export type PlayerDay = v.InferOutput<typeof PlayerDay>;
export type PlayerView = v.InferOutput<typeof PlayerView>;

type PlayerCommands = typeof PLAYER_COMMANDS;

declare module '../../engine/commands.ts' {
  interface Commands extends PlayerCommands {}
  interface Views {
    player: PlayerView;
  }
}
