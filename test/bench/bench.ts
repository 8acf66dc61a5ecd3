// `npm run bench`: runs the chosen sections, and prints their tables in markdown. Progress goes to standard error.

import { availableParallelism, cpus } from 'node:os';
import { Option, program } from 'commander';
import { LAYOUTS, measureCapacity, measureLatency } from './comparison.ts';
import { CORES, pinProcess } from './contenders.ts';
import { measureGroups } from './groups.ts';
import { measureHall } from './hall.ts';
import { measureIsolation } from './isolation.ts';
import { measureRetention } from './retention.ts';
import { measureTimings } from './timings.ts';

const SECTIONS = {
  latency: measureLatency,
  capacity: measureCapacity,
  timings: measureTimings,
  hall: measureHall,
  groups: measureGroups,
  isolation: measureIsolation,
  retention: measureRetention,
};

const parseNumbers = (text) => text.split(',').map(Number);
const options = program
  .name('npm run bench --')
  .addOption(new Option('--only <sections...>', 'run only these').choices(Object.keys(SECTIONS)))
  .addOption(
    new Option('--layouts <names...>', 'in latency and capacity')
      .choices(Object.keys(LAYOUTS))
      .default(Object.keys(LAYOUTS)),
  )
  .option('--repeat <count>', 'runs of each case in latency and capacity', Number, 3)
  .option('--players <counts>', 'the sizes in latency, comma-separated', parseNumbers, [30, 1000, 4000])
  .option('--scale <factor>', 'multiplies the large sizes in the other sections, for a quick trial', Number, 1)
  .option('--profile <directory>', 'write the servers’ CPU profiles there')
  .parse()
  .opts();
if (![options.repeat, ...options.players].every((count) => Number.isInteger(count) && count > 0)) {
  program.error('Each count must be a whole number above 0.');
}
if (!(options.scale > 0 && options.scale <= 1)) program.error('The scale must be above 0 and at most 1.');
if (process.platform !== 'linux' || availableParallelism() < 2)
  program.error('The benchmark needs Linux and two cores.');

console.log(`Measured on ${availableParallelism()} cores of ${cpus()[0].model}, with Node ${process.versions.node}.`);
pinProcess(process.pid, CORES.generator);
for (const [name, run] of Object.entries(SECTIONS)) {
  if (options.only && !options.only.includes(name)) continue;
  try {
    console.log(`\n<!-- ${name} -->\n\n${await run(options)}`);
  } catch (error) {
    console.error(`The section ${name} failed:`, error);
    process.exitCode = 1;
  }
}
process.exit();
