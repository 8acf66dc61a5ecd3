import { createRefusal, type Refusal } from '../../../shared/engine/refusal.ts';
import { MAX_ROUNDS } from '../../../shared/games/party/bounds.ts';
import { PARTY_REASONS } from '../../../shared/games/party/reasons.ts';
import type { RoundGame } from '../../../shared/games/party/rounds.ts';
import type { Settings } from './dao/party.ts';
import type { MatchGames } from './rounds/kind.ts';
import { listRoundGames } from './rounds/match.ts';

const DEFAULTS: Settings = {
  rounds: 5,
  roundSeconds: 120,
  difficulty: 'easy',
  games: ['maze'],
  pauseSeconds: null,
  contest: false,
  maxMembers: undefined,
  locked: false,
  hideDescriptions: false,
  generatedNames: false,
  hideLowerRanks: undefined,
};

const CONTEST_DEFAULTS: Settings = {
  ...DEFAULTS,
  roundSeconds: 10,
  difficulty: 'normal',
  pauseSeconds: 0,
  contest: true,
};

/** Returns the settings of `base`, overridden by those that `changes` defines. Other fields of both are dropped. */
export function mergeSettings(
  changes: Partial<Settings>,
  matchGames: MatchGames,
  base = changes.contest ? CONTEST_DEFAULTS : DEFAULTS,
): Settings {
  const names = Object.keys(DEFAULTS) as (keyof Settings)[];
  const entries = names.map((name) => [name, changes[name] === undefined ? base[name] : changes[name]]);
  const settings: Settings = Object.fromEntries(entries);
  if (settings.rounds > MAX_ROUNDS && !settings.contest) {
    throw createRefusal(PARTY_REASONS, 'party_too_many_rounds', { max: MAX_ROUNDS });
  }
  const refusal = findUnknownGameRefusal(changes.games ?? [], matchGames);
  if (refusal) throw refusal;
  return settings;
}

export function findUnknownGameRefusal(games: RoundGame[], matchGames: MatchGames): Refusal | undefined {
  const availableGames = listRoundGames(matchGames);
  const game = games.find((candidate) => !availableGames.includes(candidate));
  if (game === undefined) return undefined;
  return createRefusal(PARTY_REASONS, 'party_unknown_game', { game, games: availableGames.join(', ') });
}
