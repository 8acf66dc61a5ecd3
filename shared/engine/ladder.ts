import * as v from 'valibot';
import { code, doc, isBot, playerId, seq } from './fields.ts';
import { SeatRating } from './match.ts';

export const LADDER_COMMANDS = {
  'ladder.look': doc(
    'Answers with one game’s ratings and its quick matches in play.',
    v.object({
      ladder: doc('The game’s name. It defaults to the first game’s ladder, `mastermind`.', v.optional(code)),
    }),
  ),
};

export const PlayerRating = v.object({ ...v.omit(SeatRating, ['change']).entries, games: v.number() });

export const LadderView = v.object({
  kind: v.literal('ladder'),
  ladder: v.string(),
  seq,
  rows: doc(
    'The top 100. Provisional ratings come after all established ones.',
    v.array(v.object({ rank: v.number(), playerId, name: v.string(), ...PlayerRating.entries })),
  ),
  live: doc(
    'The 20 newest quick matches in play.',
    v.array(
      v.object({
        code: doc('It is repeated in a field with the game’s name, such as `race`.', v.string()),
        players: v.array(v.object({ playerId, name: v.string(), bot: isBot, rating: v.optional(v.number()) })),
      }),
    ),
  ),
});

export type PlayerRating = v.InferOutput<typeof PlayerRating>;
export type LadderView = v.InferOutput<typeof LadderView>;

export const LADDER_EVENTS = { 'ladder.update': doc('The new view of the ladder.', LadderView) };
