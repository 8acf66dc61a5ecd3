import * as v from 'valibot';
import {
  code,
  createIntegerSchema,
  createTimestampSchema,
  description,
  doc,
  flag,
  isBot,
  key,
  name,
  playerId,
  seq,
} from '../../engine/fields.ts';
import { DIFFICULTIES } from '../maze/maze.ts';
import { definition, difficulty } from '../maze/protocol.ts';
import {
  LEADER_COUNT,
  MAX_CONTEST_MEMBERS,
  MAX_CONTEST_ROUNDS,
  MAX_FULL_STANDINGS,
  MAX_MEMBERS,
  MAX_PAUSE_SECONDS,
  MAX_ROUND_SECONDS,
  MAX_ROUNDS,
  MIN_ROUND_SECONDS,
} from './bounds.ts';
import { ZERO_REASONS } from './rounds.ts';

const MAX_GAME_NAME_LENGTH = 64;
const GAMES_MESSAGE = `It must be a list of 1 to ${MAX_ROUNDS} games.`;
const TEAMS_MESSAGE = `It must be a list of up to ${MAX_MEMBERS} teams, each a list of members’ ids.`;

const round = doc('Counted from 1.', createIntegerSchema(1));
const roundSeconds = doc('Null for no clock.', v.nullable(createIntegerSchema(MIN_ROUND_SECONDS, MAX_ROUND_SECONDS)));
const concurrency = {
  revision: doc(
    'The view’s `revision`. A late copy is `stale`, and so cannot undo what the host has done since.',
    createIntegerSchema(0),
  ),
  commandId: doc('Any short text. A copy of the latest command, with the same id, is answered `ok`.', key),
};
const settings = {
  rounds: doc(`Up to ${MAX_ROUNDS}, unless it is a contest.`, v.optional(createIntegerSchema(1, MAX_CONTEST_ROUNDS))),
  roundSeconds: v.optional(roundSeconds),
  difficulty,
  games: doc(
    'The rounds cycle through these: `maze`, `code`, `duel`, or the name of any game with seats.',
    v.optional(
      v.pipe(
        v.array(v.pipe(v.string(GAMES_MESSAGE), v.maxLength(MAX_GAME_NAME_LENGTH, GAMES_MESSAGE)), GAMES_MESSAGE),
        v.minLength(1, GAMES_MESSAGE),
        v.maxLength(MAX_ROUNDS, GAMES_MESSAGE),
      ),
    ),
  ),
  pauseSeconds: doc(
    'How long after one round the next starts by itself. Null leaves it to the host.',
    v.optional(v.nullable(createIntegerSchema(0, MAX_PAUSE_SECONDS))),
  ),
  generatedNames: doc('Members go by names that the server makes up, and have no descriptions.', v.optional(flag)),
  hideLowerRanks: doc('Members and the projector are shown only the first five.', v.optional(flag)),
};

export const PARTY_COMMANDS = {
  'party.create': doc(
    'The sender is the host. By default: 5 `easy` mazes of 120 seconds, each started by the host.',
    v.object({
      ...settings,
      contest: doc(
        `For up to ${MAX_CONTEST_MEMBERS} bots: rounds end and follow each other at once, and frames place nobody.`,
        v.optional(flag),
      ),
      maxMembers: doc(
        'Lowers the number of members that it has room for.',
        v.optional(createIntegerSchema(1, MAX_MEMBERS)),
      ),
      group: doc(
        'For an owner of that group: only its members can see or join the party, and its results count there.',
        v.optional(code),
      ),
      dueAt: doc(
        'With `group`, makes it an assignment: its rounds of `maze` and `code` are all open until then. In milliseconds since 1970.',
        v.optional(createIntegerSchema(0)),
      ),
      seed: doc('Any short text. The same seed gives the same mazes and codes.', key),
      key,
    }),
  ),
  'party.join': doc(
    'Joins by the party’s code or its `joinCode`, also during a round. Members play each round with that game’s commands.',
    v.object({
      party: code,
      name: doc('Required, except in a group’s party, which uses the group’s names.', v.optional(name)),
      description,
      device: doc('Any short text. While a member is removed, nobody else joins with theirs.', key),
    }),
  ),
  'party.look': doc(
    'Answers with the party as this player may see it. A `joinCode` shows a non-member only the settings.',
    v.object({ party: code }),
  ),
  'party.start': doc(
    'Host only. Starts that round, and ends the one before if it is still open. With a `definition`, it is that maze.',
    v.object({
      party: code,
      round,
      definition,
      countdown: doc('Starts it three seconds from now, at the view’s `nextAt`.', v.optional(flag)),
    }),
  ),
  'party.end': doc('Host only. Ends that round now.', v.object({ party: code, round })),
  'party.lengthen': doc(
    'Host only. Raises the open round’s whole length to this.',
    v.object({ party: code, round, roundSeconds }),
  ),
  'party.queue': doc(
    'Host only. Makes a round to come a maze of the host’s own. Without a `definition`, it drops that maze.',
    v.object({ party: code, round, definition, ...concurrency }),
  ),
  'party.configure': doc(
    'Host only. Changes the settings that are given. Games, a clock or a difficulty apply from the next round.',
    v.object({
      party: code,
      ...settings,
      locked: v.optional(flag),
      hideDescriptions: v.optional(flag),
      teams: doc(
        'Fixed teams, as lists of members’ ids. Other members are dealt into teams. Null deals everyone each round.',
        v.optional(
          v.nullable(
            v.pipe(v.array(v.array(playerId, TEAMS_MESSAGE), TEAMS_MESSAGE), v.maxLength(MAX_MEMBERS, TEAMS_MESSAGE)),
          ),
        ),
      ),
      podium: doc('Once the party is over: whether its screens show the podium or the last round.', v.optional(flag)),
      ...concurrency,
    }),
  ),
  'party.rename': doc(
    'Host only. Renames a member, in past rounds too.',
    v.object({ party: code, playerId, name, ...concurrency }),
  ),
  'party.remove': doc(
    'Host only. Puts a member out and hides their scores.',
    v.object({ party: code, playerId, ...concurrency }),
  ),
  'party.readmit': doc(
    'Host only. Lets a removed member back in, with their scores.',
    v.object({ party: code, playerId, ...concurrency }),
  ),
  'party.again': doc(
    'Host only, once the party is over. Answers with a new party of the same people and mazes, and keeps this one’s results.',
    v.object({ party: code }),
  ),
  'party.delete': doc('Host only. Deletes the party and its rounds. Answers with no view.', v.object({ party: code })),
};

const identity = {
  playerId,
  name: v.string(),
  bot: isBot,
};
const member = { ...identity, description: v.string() };
const game = v.string();
const roundPoints = doc('Their points in this round, once they have a result.', v.optional(v.number()));

const Standing = v.object({
  rank: v.number(),
  ...member,
  points: v.number(),
  scores: doc('Their points in each round so far, or null for no result.', v.array(v.nullable(v.number()))),
  ms: doc('The time it took to score them, which breaks a tie.', v.number()),
  firstRound: doc('The first round that they could play. Absent if that is round 1.', v.optional(v.number())),
  zeroReason: doc(
    'Why they have no points in the latest round, once it has ended.',
    v.optional(v.picklist(ZERO_REASONS)),
  ),
});

const RaceSummary = v.object({
  race: v.string(),
  players: v.array(
    v.object({
      ...identity,
      points: roundPoints,
      feedback: v.array(v.object({ exact: v.number(), misplaced: v.number() })),
    }),
  ),
  winner: doc('Only when it is over: a player’s id, or null.', v.optional(v.nullable(v.string()))),
});

const table = {
  number: doc('Counted from 1. A team’s colour and emblem follow from it.', v.number()),
  members: doc('In the order of their seats.', v.array(v.object({ ...identity, points: roundPoints }))),
};

const TableSummary = v.object({
  ...table,
  code: doc('The code of its match.', v.string()),
  view: doc('The spectator’s view of its match, once a member has opened it.', v.optional(v.unknown())),
});

export const PartyView = v.object({
  kind: v.literal('party'),
  party: v.string(),
  joinCode: doc('A short code for joining, while the party takes new members.', v.optional(v.string())),
  seq,
  phase: doc(
    'The last round ends in `over`, with no `reveal` before it.',
    v.picklist(['waiting', 'playing', 'reveal', 'over']),
  ),
  round: doc('The latest to start; 0 while waiting.', v.number()),
  game: doc('That round’s game.', v.nullable(game)),
  maze: doc('That round’s maze, if it is one.', v.nullable(v.string())),
  race: doc('The viewer’s own race in that round. A bye has none, nor has someone unpaired.', v.optional(v.string())),
  match: doc(
    'The viewer’s own match in that round, of any game, with the page that plays it.',
    v.optional(v.object({ game, code: v.string(), pageUrl: v.optional(v.string()) })),
  ),
  team: doc('The viewer’s team, in a round of a game with more than two seats.', v.optional(v.object(table))),
  bye: doc('Who has that round’s bye.', v.optional(v.object(identity))),
  finished: doc('How many have a result in that round.', v.number()),
  participantCount: doc('How many have a part in that round.', v.number()),
  best: doc(
    'Once it has ended, the three who did best in it.',
    v.optional(v.array(v.object({ rank: v.number(), ...identity, points: v.number(), ms: v.number() }))),
  ),
  startedAt: v.optional(createTimestampSchema('When the open round started')),
  endsAt: v.optional(createTimestampSchema('When the open round ends, if it has a clock')),
  closingAt: v.optional(createTimestampSchema('When it ends early, because everyone present has finished')),
  nextGame: doc('The game of the round to come.', v.optional(game)),
  nextAt: v.optional(createTimestampSchema('When that starts by itself')),
  podium: doc('Whether the screens have gone on from the last round to the podium.', v.boolean()),
  rounds: v.number(),
  roundSeconds: v.nullable(v.number()),
  difficulty: v.picklist(DIFFICULTIES),
  games: v.array(game),
  ownMazeRounds: doc('The rounds that are mazes of the host’s own.', v.array(v.number())),
  pauseSeconds: v.nullable(v.number()),
  contest: v.boolean(),
  locked: doc('A locked party takes no new members, and shows others only its settings.', v.boolean()),
  hideDescriptions: v.boolean(),
  generatedNames: v.boolean(),
  hideLowerRanks: v.optional(v.boolean()),
  group: v.optional(v.string()),
  dueAt: v.optional(createTimestampSchema('For an assignment: when it is due')),
  assignedRounds: doc(
    'For an assignment: each round’s game, and the code of its maze or of the member’s own race.',
    v.optional(v.array(v.object({ game, code: v.string() }))),
  ),
  isHost: v.boolean(),
  membership: doc('The viewer’s.', v.picklist(['none', 'member', 'removed'])),
  count: doc('How many members it has.', v.number()),
  standings: doc(
    `Bots come last and are ranked apart. Beyond ${MAX_FULL_STANDINGS} members only the host gets all; others get the first ${LEADER_COUNT} (three before any round) and their own row, without descriptions.`,
    v.array(Standing),
  ),
  races: doc(
    'For the host and for watchers: the round’s first races, the top table first.',
    v.optional(v.array(RaceSummary)),
  ),
  tables: doc(
    'As `races`, for any other game with seats: every team, or the first tables of a cup.',
    v.optional(v.array(TableSummary)),
  ),
  availableGames: doc('For the host only: what `games` may contain.', v.optional(v.array(game))),
  teams: doc('For the host only: the fixed teams.', v.optional(v.array(v.array(v.string())))),
  removed: doc('For the host only.', v.optional(v.array(v.object(member)))),
  offline: doc('For the host only: the ids of the members who are not connected.', v.optional(v.array(v.string()))),
  queue: doc(
    'For the host only: their own mazes for rounds to come.',
    v.optional(v.array(v.object({ round: v.number(), title: v.string() }))),
  ),
  revision: doc('For the host only: how many of their commands that take it have counted.', v.optional(v.number())),
  next: doc('For the host and members only: the party that they have gone on to.', v.optional(v.string())),
});

export type PartyView = v.InferOutput<typeof PartyView>;
export type Standing = v.InferOutput<typeof Standing>;
export type TableSummary = v.InferOutput<typeof TableSummary>;
export type RaceSummary = v.InferOutput<typeof RaceSummary>;

export const PARTY_EVENTS = { 'party.update': doc('The subscriber’s new view of a party.', PartyView) };

type PartyCommands = typeof PARTY_COMMANDS;

declare module '../../engine/commands.ts' {
  interface Commands extends PartyCommands {}
  interface Views {
    party: PartyView;
  }
}
