// A player's stored form. Every step writes the whole record, so it is a tuple, which is half the size of an object.
import type { Memory } from '../../../shared/games/maze/memory.ts';
import type { Run } from '../../../shared/games/maze/run.ts';
import type { Player } from './player.ts';

/** JSON turns an undefined item of a list into null. */
type Optional<Value> = Value | undefined | null;

type Row = [
  name: string,
  description: string,
  bot: boolean,
  step: number,
  at: number,
  enteredAt: Optional<number>,
  kind: Optional<Run['kind']>,
  position: Optional<number>,
  health: Optional<number>,
  score: Optional<number>,
  visited: Memory['visited'],
  felt: Memory['felt'],
  lives: number,
  moves: number,
  trail: string,
  trails: Optional<Player['trails']>,
  grave: Optional<number>,
  endings: Optional<Player['endings']>,
  best: Player['best'],
  guessCount?: Optional<number>,
  hints?: Optional<Player['hints']>,
];

/** A player who has not changed since format 1 is stored as an object. */
export type PlayerRecord = Row | Player;

export function encodePlayer(player: Player): PlayerRecord {
  const { name, description, bot, step, at, enteredAt, run, memory, lives, moves, trail, trails, grave, endings } =
    player;
  const score = run?.kind === 'victory' ? run.score : undefined;
  // biome-ignore format: one line for each part of the player
  return [
    name, description, bot, step, at, enteredAt,
    run?.kind, run?.position, run?.health, score,
    memory.visited, memory.felt,
    lives, moves, trail, trails, grave, endings, player.best,
    player.guessCount, player.hints,
  ];
}

/** Sets every field, so that all players have one object shape and are fast to copy. */
export function decodePlayer(record: PlayerRecord): Player;
export function decodePlayer(record: PlayerRecord | undefined): Player | undefined;
export function decodePlayer(record: PlayerRecord | undefined): Player | undefined {
  if (!Array.isArray(record)) return record;
  // biome-ignore format: the same lines as in `encodePlayer`
  const [
    name, description, bot, step, at, enteredAt,
    kind, position, health, score,
    visited, felt,
    lives, moves, trail, trails, grave, endings, best,
    guessCount, hints,
  ] = record;
  const run = kind === 'victory' ? { kind, position, health, score } : kind ? { kind, position, health } : undefined;
  return {
    name,
    description,
    bot,
    step,
    at,
    enteredAt: enteredAt ?? undefined,
    run: run as Run | undefined,
    memory: { visited, felt },
    lives,
    moves,
    trail,
    trails: trails ?? undefined,
    grave: grave ?? undefined,
    endings: endings ?? undefined,
    best,
    guessCount: guessCount ?? undefined,
    hints: hints ?? undefined,
  } satisfies Record<keyof Player, unknown>;
}
