import type { Migration } from '../context.ts';
import { migrateLadder } from './ladder.ts';
import { migrateParties } from './party.ts';
import { migratePlayers } from './players.ts';
import { migratePuzzles, migrateRaces } from './races.ts';

/** Format 2 to format 3, in order. */
export const FORMAT_3_MIGRATIONS: Migration[] = [
  migratePlayers,
  migrateRaces,
  migratePuzzles,
  migrateLadder,
  migrateParties,
];
