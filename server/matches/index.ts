// The match API. Built-in games import only this, as applications import `mazemind/server`.

export { defineTask } from '../engine/compute/worker-pool.ts';
export type * from './definition/contexts.ts';
export { defineGame } from './definition/define-game.ts';
export type { Bot, BotMove, Creator, Definition, MatchSettings, Move, Result } from './definition/definition.ts';
export { createTestMatch, type TestMatch, type TestMatchOptions } from './test-match.ts';
