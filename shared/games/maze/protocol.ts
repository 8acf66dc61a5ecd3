import * as v from 'valibot';
import {
  code,
  createEnumSchema,
  createIntegerSchema,
  createTextSchema,
  createTimestampSchema,
  description,
  doc,
  isBot,
  key,
  name,
  playerId,
  seq,
} from '../../engine/fields.ts';
import { createRefusal } from '../../engine/refusal.ts';
import { DIRECTIONS, type Direction, parseDirection } from './direction.ts';
import { DIFFICULTIES, type Maze, REGIONS } from './maze.ts';
import type { Spread } from './points.ts';
import { MAZE_REASONS } from './reasons.ts';

const step = doc('The `step` of the view that this answers.', createIntegerSchema(0));
export const direction = createTextSchema<Direction>((input) => {
  const value = parseDirection(input);
  return value ? { value } : createRefusal(MAZE_REASONS, 'maze_invalid_direction');
});
const mazeFile = doc('The content of a maze file: the object, or its text.', v.unknown());
export const definition = v.optional(mazeFile);
export const difficulty = doc('How hard a generated maze is.', v.optional(createEnumSchema(DIFFICULTIES)));

export const MAZE_COMMANDS = {
  'maze.create': doc(
    'Makes a maze from a definition, copies a past day’s, or generates one (`normal` unless a difficulty is given). Answers `lobby`.',
    v.object({
      definition,
      difficulty,
      practice: doc('The dated code of a daily maze that has closed. The copy has its own board.', v.optional(code)),
      key,
    }),
  ),
  'maze.revise': doc(
    'For its author: corrects a maze’s title and descriptions, and keeps its code and board. Nothing else may differ.',
    v.object({
      maze: code,
      definition: mazeFile,
      revision: doc(
        'The `revision` of the view whose texts were edited. The default is 0.',
        v.optional(createIntegerSchema(0)),
      ),
    }),
  ),
  'maze.delete': doc('For its author: withdraws a maze, with its board.', v.object({ maze: code })),
  'maze.look': doc(
    'Answers with the player’s current view, which is `lobby` for a spectator.',
    v.object({ maze: code }),
  ),
  'maze.enter': doc(
    'Starts a run. Answers `room`, or `victory` at once. A player who is already inside gets their current view.',
    v.object({ maze: code, name, description, step: v.optional(step) }),
  ),
  'maze.move': doc(
    'Answers `room`, `death` or `victory`.',
    v.object({ maze: code, direction: doc('`N`, `E`, `S`, `W` or the whole word, in any case.', direction), step }),
  ),
  'maze.hint': doc(
    'Answers `room` with a `hint`. Asking again before entering that room changes nothing, and `step` stays the same.',
    v.object({ maze: code, step }),
  ),
  'maze.leave': doc(
    'Gives up the run, or puts a death or victory away. Answers `lobby`.',
    v.object({ maze: code, step }),
  ),
};

const position = doc('A room’s index in reading order, from 0, or -1 if it is hidden from the viewer.', v.number());
const points = doc(
  'Where points count: the first victory’s score × 0.75 for each lucky guess or hint ÷ the lives used, rounded.',
  v.optional(v.number()),
);
const guessCount = doc(
  'Lucky guesses: first steps into a harmless, unproved room while a proved one was within reach.',
  v.number(),
);
const hintCount = doc('Hints taken.', v.number());
const deductions = { guessCount: v.optional(guessCount), hintCount: v.optional(hintCount) };
const textId = doc('Identifies a built-in text, for translation. An author’s text has none.', v.optional(v.string()));
const region = doc('The rooms that `traps` counts, the clue’s own excluded.', v.picklist(REGIONS));
const positions = v.array(v.number());
const ms = doc(
  'Where points count: the time to that victory from first entering or, in a daily maze, from the first move.',
  v.optional(v.number()),
);
const highScore = v.nullable(v.object({ score: v.number(), name: v.string(), points }));
const directions = v.array(v.picklist(DIRECTIONS));

export const KnownRoom = v.object({
  id: v.number(),
  row: doc('From 0, in the north.', v.number()),
  column: doc('From 0, in the west.', v.number()),
  description: v.string(),
  descriptionId: textId,
  penalty: doc('The health it takes. A negative one heals.', v.number()),
  doors: doc('In a dark room, only those the player has left it by.', directions),
  dark: v.optional(v.boolean()),
  treasure: v.optional(v.number()),
  clue: doc(
    'In a maze with clues: the traps in its `region`, and the rows plus columns to the treasure.',
    v.optional(v.object({ traps: v.number(), region, treasure: v.number() })),
  ),
  walls: doc(
    'In a dark room of a maze with clues: the walls that the player has hit, in order.',
    v.optional(directions),
  ),
});

const always = {
  maze: doc('The maze’s code. For `daily`, its dated one.', v.string()),
  seq,
  step: doc('Entering, moving and leaving each raise it by one.', v.number()),
};

export const MazeDetails = v.object({
  title: v.string(),
  titleId: textId,
  description: v.string(),
  descriptionId: textId,
  difficulty: doc('Of a generated maze.', v.optional(v.picklist(DIFFICULTIES))),
  rows: v.number(),
  columns: v.number(),
  traps: doc('Only in a maze with clues: how many rooms take 40 or more.', v.optional(v.number())),
  treasureIsSafe: doc('With `traps`: whether the treasure’s room is none of them.', v.optional(v.boolean())),
  givenClues: doc(
    'With `traps`: the trap clues that are readable from the start. Their own rooms may be traps.',
    v.optional(v.array(v.object({ position: v.number(), region, traps: v.number() }))),
  ),
  canHint: doc('Whether `maze.hint` is available.', v.optional(v.boolean())),
  hint: doc(
    'The latest hint, until its room is entered: the room’s `position`, and the positions of the `clues` that prove it safe.',
    v.optional(v.object({ position: v.number(), clues: positions, usesTotal: v.boolean(), usesTreasure: v.boolean() })),
  ),
  guessFactor: doc('Where lucky guesses and hints cost points: the factor for each.', v.optional(v.number())),
  bestScore: doc('The best possible score.', v.number()),
  par: doc('In a fair maze with clues: the score of a player who never takes a risk.', v.optional(v.number())),
  scoring: doc('What the board ranks: each player’s best `score`, or their `points`.', v.picklist(['score', 'points'])),
  hidden: doc('Whether this player’s frames hide the rooms that they have not stood in.', v.boolean()),
  highScore: doc('The first row of the board, never a bot.', highScore),
  spread: doc(
    'With `you.best.rank`: `[points or score, players]` for that board, highest first.',
    v.optional(v.array(v.tuple([v.number(), v.number()]))),
  ),
  closed: doc('A closed maze takes no more moves.', v.boolean()),
  closesAt: v.optional(createTimestampSchema('When it stops taking moves, if it ever does')),
  plan: doc('The whole maze file, once the maze has closed, or for its author.', v.optional(v.custom<Maze>(Boolean))),
  isAuthor: v.optional(v.boolean()),
  revision: doc('For its author: how often its texts have been corrected.', v.optional(v.number())),
  practiceOf: doc('The daily maze that it is a copy of.', v.optional(v.string())),
  map: doc('Every room that the player has stood in, in any life.', v.array(KnownRoom)),
  you: doc(
    'The player’s history in this maze, once they have entered it.',
    v.optional(
      v.object({
        name: v.string(),
        description: v.string(),
        lives: doc('How often they have entered.', v.number()),
        moves: doc('Over all lives.', v.number()),
        guessCount,
        hintCount,
        hintedRooms: doc('The `position` of each hint.', positions),
        best: doc(
          'The run that counts: their best, or their first victory where points count. A victory, the lobby and a closed maze give its rank among `of` players.',
          v.optional(
            v.object({
              score: v.number(),
              lives: v.number(),
              moves: v.number(),
              points,
              ...deductions,
              ms,
              rank: v.optional(v.number()),
              of: v.optional(v.number()),
            }),
          ),
        ),
        trails: doc(
          'In a maze with clues, except during a life before their first victory: the positions of each life up to that victory, 200 at most in all.',
          v.optional(v.array(positions)),
        ),
        lastTrail: doc('Once their latest life has ended: its last 64 positions.', v.optional(positions)),
      }),
    ),
  ),
});

const details = MazeDetails.entries;
const lastRoom = doc('Where the run ended.', KnownRoom);

export const MazeView = v.variant('kind', [
  v.object({ kind: v.literal('lobby'), ...always, ...details }),
  doc(
    'The answer to a move, or to entering again, leaves out the lobby’s fields unless the map has changed by more than this room.',
    v.object({
      kind: v.literal('room'),
      ...always,
      health: v.number(),
      room: KnownRoom,
      ...v.partial(MazeDetails).entries,
    }),
  ),
  v.object({ kind: v.literal('death'), ...always, health: v.literal(0), lastRoom, ...details }),
  v.object({ kind: v.literal('victory'), ...always, health: v.number(), score: v.number(), lastRoom, ...details }),
]);

const result = {
  playerId,
  name: v.string(),
  score: v.number(),
  points,
  lives: v.optional(v.number()),
  ...deductions,
  ms,
};

export const BoardRow = v.object({ rank: v.number(), ...result });

export const MazeEvent = v.object({
  type: doc('A `record` follows the victory that set it.', v.picklist(['death', 'victory', 'record'])),
  playerId,
  name: v.string(),
  position,
  score: v.optional(v.number()),
  points: doc('Only for the victory that counts, where points do.', v.optional(v.number())),
  bot: v.optional(isBot),
});

const SeatChange = v.union([
  v.strictTuple([v.number()]),
  v.strictTuple([v.number(), v.number(), v.number()]),
  v.strictTuple([v.number(), v.number(), v.number(), v.string(), v.string(), v.string(), v.boolean()]),
]);

export const MazeFrame = v.object({
  maze: v.string(),
  seq,
  whole: doc('Start afresh from this frame. Any other holds only what has changed.', v.optional(v.literal(true))),
  events: doc('Every death and victory of a seated player, every record, and some of the rest.', v.array(MazeEvent)),
  recent: doc('In a whole frame: the latest 8 deaths and victories, oldest first.', v.optional(v.array(MazeEvent))),
  players: doc(
    'Changes to the seats, in order. `[seat, position, health, playerId, name, description, bot]` takes one, ' +
      '`[seat, position, health]` is a move, and `[seat]` frees it.',
    v.optional(v.array(SeatChange)),
  ),
  lives: doc(
    '`[seat, lives]` for each seat taken in this frame by a player who is not on their first life.',
    v.optional(v.array(v.tuple([v.number(), v.number()]))),
  ),
  crowd: doc('By position, how many live players have no seat.', v.optional(v.array(v.number()))),
  elsewhere: doc('With `crowd`: how many more are in hidden rooms.', v.optional(v.number())),
  hidden: doc(
    'Whether rooms are hidden from this viewer. Their position is then -1, and their `crowd` and `graves` are 0.',
    v.optional(v.boolean()),
  ),
  deaths: doc('Since the maze was made.', v.optional(v.number())),
  victories: doc('Since the maze was made.', v.optional(v.number())),
  graves: doc(
    'Deaths by position. Between frames that have it, add one for each `death` event.',
    v.optional(v.array(v.number())),
  ),
  board: doc(
    'In a whole frame: the top 20 people. The first holds the record. Under a party’s `hideLowerRanks`: the top 5, in place of `bests`.',
    v.optional(v.array(BoardRow)),
  ),
  bots: doc('In a whole frame: the top 20 bots.', v.optional(v.array(BoardRow))),
  bests: doc(
    'New results for those two boards, in order. Each replaces its player’s row, after all rows that are as good.',
    v.optional(v.array(v.object({ ...result, bot: isBot }))),
  ),
  ranked: doc('How many rows each board has.', v.optional(v.object({ people: v.number(), bots: v.number() }))),
  closed: v.optional(v.boolean()),
});

export type MazeDetails = v.InferOutput<typeof MazeDetails>;
export type MazeView = v.InferOutput<typeof MazeView>;
export type BoardRow = v.InferOutput<typeof BoardRow>;
export type MazeEvent = v.InferOutput<typeof MazeEvent>;
export type SeatChange = v.InferOutput<typeof SeatChange>;
export type MazeFrame = v.InferOutput<typeof MazeFrame>;

/** `GET /api/mazes/CODE/board`, with `?offset=100` for further rows and `?bots` for the bots' board. */
export interface BoardPage {
  maze: string;
  scoring: MazeDetails['scoring'];
  highScore: MazeDetails['highScore'];
  rows: BoardRow[];
  total: number;
  spread: Spread;
}

/** `GET /api/mazes/CODE/reveal`, once the maze has closed, with `?best=5` for only the top of the board. */
export interface Reveal {
  maze: string;
  plan: Maze;
  /** Identifies a built-in `plan.title`. */
  titleId?: string;
  bestScore: number;
  par?: number;
  route: string;
  /** Deaths by position. */
  graves: number[];
  /** The latest players, up to 500, or the best in the board's order. */
  trails: Trail[];
}

export interface Trail {
  playerId: string;
  name: string;
  description: string;
  bot: boolean;
  /** The positions of the run that counted, or else of their last one, up to the last 64. */
  positions: number[];
  /** Present if that run won. */
  score?: number;
  /** Where points count. */
  points?: number;
  lives?: number;
  guessCount?: number;
  hintCount?: number;
  ms?: number;
  /** With `?best`. */
  rank?: number;
  /** Where they last died. */
  grave?: number;
}

export const MAZE_EVENTS = {
  'maze.frame': doc('A maze’s live picture: at most one every 100 ms, and none when nothing has changed.', MazeFrame),
};

type MazeCommands = typeof MAZE_COMMANDS;

declare module '../../engine/commands.ts' {
  interface Commands extends MazeCommands {}
  interface Views {
    maze: MazeView;
  }
}
