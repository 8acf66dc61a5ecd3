import type { PartyView } from '../../../../../shared/games/party/protocol.ts';

/** The estimated pause between rounds when the host starts each one. */
const MANUAL_PAUSE_SECONDS = 30;

export interface Programme {
  id: 'mazes' | 'teams' | 'cup' | 'mixed';
  settings: Pick<PartyView, 'games' | 'rounds' | 'roundSeconds'>;
}

export type Schedule = Pick<PartyView, 'rounds' | 'roundSeconds' | 'pauseSeconds'>;

const FIVE_DUELS = Array<'duel'>(5).fill('duel');

export const PROGRAMMES: Programme[] = [
  { id: 'mazes', settings: { games: ['maze'], rounds: 5, roundSeconds: 120 } },
  { id: 'teams', settings: { games: ['team'], rounds: 4, roundSeconds: 300 } },
  { id: 'cup', settings: { games: ['code', ...FIVE_DUELS], rounds: 6, roundSeconds: 180 } },
  { id: 'mixed', settings: { games: ['maze', 'maze', 'code', ...FIVE_DUELS], rounds: 8, roundSeconds: 180 } },
];

/** Returns the programme with these `games`, whatever the number and length of the rounds. */
export function findProgramme({ games }: Pick<PartyView, 'games'>): Programme | undefined {
  return PROGRAMMES.find(({ settings }) => settings.games.join() === games.join());
}

/** Returns the settings that choosing `programme` applies. A round length that the host has changed is kept. */
export function getProgrammeSettings({ settings }: Programme, current: PartyView): Programme['settings'] {
  const isDefaultLength = current.roundSeconds === findProgramme(current)?.settings.roundSeconds;
  return isDefaultLength ? settings : { ...settings, roundSeconds: current.roundSeconds };
}

/** Returns the duration if every round runs to its time limit, or undefined without a limit. */
export function estimateMinutes({ rounds, roundSeconds, pauseSeconds }: Schedule): number | undefined {
  if (roundSeconds === null) return undefined;
  return Math.ceil((rounds * (roundSeconds + (pauseSeconds ?? MANUAL_PAUSE_SECONDS))) / 60);
}
