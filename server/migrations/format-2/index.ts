import type { Migration } from '../context.ts';
import { migrateLadder } from './ladder.ts';
import { migrateMazes } from './maze.ts';
import { migrateParties } from './party.ts';
import { buildPlayerRecords } from './players.ts';
import { migrateRaces } from './race.ts';

/** Format 1 to format 2, in order. They use literal keys and local types, so they do not change with the games' DAOs. */
export const FORMAT_2_MIGRATIONS: Migration[] = [
  migrateMazes,
  migrateRaces,
  migrateLadder,
  migrateParties,
  buildPlayerRecords,
];
