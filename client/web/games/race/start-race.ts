import type { Payload } from '../../../../shared/engine/commands.ts';
import type { Mode } from '../../../../shared/games/race/race.ts';
import { client } from '../../engine/session/connection.ts';
import { readProfile } from '../../engine/session/profile.ts';

export type Opponent = Payload<'race.create'>['opponent'] | 'stranger';

/** Creates a race, or finds a quick match, under the profile's name. Returns its path. */
export async function startRace(opponent: Opponent, mode?: Mode): Promise<string> {
  const { name } = readProfile();
  const { race } = await (opponent === 'stranger'
    ? client.send('race.find', { name })
    : client.send('race.create', { name, opponent, mode }));
  return `r/${race}`;
}

/** Starts or finds the player's game on a day's code, and returns its path. */
export async function startDaily(date?: string): Promise<string> {
  const { race } = await client.send('race.daily', { name: readProfile().name, date });
  return `r/${race}`;
}
