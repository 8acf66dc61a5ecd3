// `npm run load`: points the load generator at a server of your own.
import { program } from 'commander';
import { createMazeDriver } from './drivers.ts';
import { addPlayers, playMazes } from './generator.ts';

const { players, mazeSize, seconds } = program
  .name('npm run load --')
  .description('Plays mazes on your own Mazemind server. The mazes that it makes stay in that server’s store.')
  .argument('<url...>', 'the server, or several that share a Redis')
  .option('--players <count>', 'each makes two moves a second', Number, 200)
  .option('--maze-size <count>', 'players in each maze (default: all in one)', Number)
  .option('--seconds <count>', 'how long to measure', Number, 10)
  .parse()
  .opts();
if (![players, mazeSize ?? 1, seconds].every((count) => Number.isInteger(count) && count > 0)) {
  program.error('Each count must be a whole number above 0.');
}

try {
  const urls = program.args.map((url) => new URL(url).href.replace(/\/$/, ''));
  const joined = await addPlayers(createMazeDriver(urls), players, mazeSize ?? players);
  const { p50, p99, bytesPerSecond, unanswered, wrong } = await playMazes(joined, { seconds });
  console.log(`${players} players: ${unanswered} moves unanswered, ${wrong} answered wrongly`);
  console.log(`Answers: p50 ${p50.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms`);
  console.log(`Each client is sent ${bytesPerSecond.toFixed(0)} bytes a second`);
  process.exit(unanswered + wrong > 0 ? 1 : 0);
} catch (error) {
  program.error(`Could not play on ${program.args.join(', ')}: ${error.message || error.code}`);
}
