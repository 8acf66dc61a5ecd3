// The package's export `mazemind/server`.
export * from '../matches/index.ts';
export { createMazemind, type Mazemind, type MazemindOptions } from './create-mazemind.ts';
export type { MatchResult } from './users.ts';
