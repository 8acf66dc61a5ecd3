import { type Adapter, TURN } from '../../engine/adapter.ts';

export const raceAdapter: Adapter = { counters: { 'race.guess': TURN } };
