// From a command's payload to a new record.
import * as v from 'valibot';
import { flag, playerId } from '../../../shared/engine/fields.ts';
import type { MoveContext } from '../definition/contexts.ts';
import type { AnyDefinition, MatchSettings } from '../definition/definition.ts';
import { parseInput } from '../definition/input.ts';
import { createSender } from './moves.ts';
import type { Environment, MatchRecord, Participant, SeatedRecord } from './record.ts';
import { addBot, createEmptyMatch, type SeatingOptions, takeSeat } from './seats.ts';
import { validateFirstState } from './state.ts';

const MAX_INVITED_COUNT = 100;

const CreateOptions = v.object({
  bots: v.optional(v.array(v.string())),
  listed: v.optional(flag),
  invited: v.optional(
    v.pipe(
      v.array(v.pipe(playerId, v.regex(/^[\w-]{16}$/, 'It must be a player’s id.'))),
      v.maxLength(MAX_INVITED_COUNT),
    ),
  ),
});

/** Runs the definition's creator for `command`, or else the default one. `fields` is the payload less `name` and `key`. */
export async function resolveSettings(
  { definition, calendarTime }: Pick<Environment, 'definition' | 'calendarTime'>,
  command: string,
  fields: Record<string, unknown>,
  sender: Omit<Participant, 'name'>,
): Promise<MatchSettings> {
  const creator = (definition.creators as AnyDefinition['creators'])?.[command];
  if (creator) {
    return creator.run(await parseInput(creator.input, fields), { ...createSender(sender, 'invalid'), calendarTime });
  }
  const { bots: _bots, listed: _listed, invited: _invited, ...ownFields } = fields;
  const input = await parseInput(definition.input, ownFields);
  if (command !== 'create') return { input };
  const options = (await parseInput(CreateOptions, fields)) as v.InferOutput<typeof CreateOptions>;
  return { ...options, input, listed: !options.invited && (options.listed ?? true) };
}

/** Returns a match in which `creator` and the bots of `options` are seated. */
export async function createSeatedMatch(
  environment: Environment,
  options: SeatingOptions,
  creator: Participant,
): Promise<SeatedRecord> {
  let record = await takeSeat(environment, createEmptyMatch(environment, options), creator);
  for (const botId of options.bots ?? []) record = addBot(environment, record, botId);
  return record;
}

/** Returns a game of a definition without `seats`. */
export async function createUnseatedMatch(
  { definition, now, calendarTime, random, clockOffset }: Environment,
  input: unknown,
  creator: Omit<Participant, 'name'>,
): Promise<MatchRecord> {
  const context: MoveContext = { now, calendarTime, random, ...createSender(creator, 'invalid') };
  const state = validateFirstState(definition, await definition.setup({ ...context, input }));
  const { version = 1 } = definition;
  return { version, state, turns: { [creator.playerId]: 0 }, clockOffset, createdAt: calendarTime };
}
