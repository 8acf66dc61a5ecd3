#!/usr/bin/env node
// The executable: the one place that joins the server and the terminal's client. Each command loads only what it needs.
import { createRequire } from 'node:module';
import { Command, type Option } from 'commander';
import { getErrorMessage } from './server/engine/runtime/operator-error.ts';
import {
  createOption,
  createServeOptions,
  createStoreOptions,
  normaliseEnvironment,
  preferExplicitStore,
} from './server/operations/cli/options.ts';
import { DIFFICULTIES } from './shared/games/maze/maze.ts';

const { version, description } = createRequire(import.meta.url)('../package.json');
const program = new Command('mazemind')
  .description(description)
  .version(version)
  .enablePositionalOptions()
  // A mistyped option is quoted back, and may hold a Redis password.
  .configureOutput({ outputError: (text, write) => write(text.replace(/:\/\/.*@/g, '://…@')) })
  .showHelpAfterError('Add --help to see what it takes.');

function command(usage: string, summary: string, options: Option[] = []): Command {
  const made = program.command(usage).description(summary);
  for (const each of options) made.addOption(each);
  return made;
}

function storeCommand(usage: string, summary: string): Command {
  return command(usage, summary, createStoreOptions()).hook('preAction', preferExplicitStore);
}

function playerCommand(name: string, summary: string): Command {
  // A name or an id may begin with a hyphen.
  return storeCommand(name, summary).argument('<who>', 'a name in any case, or a player’s id').allowUnknownOption();
}

program.hook('preSubcommand', (_program, chosen) => normaliseEnvironment(chosen.options));

command('serve', 'run the server', createServeOptions()).action(async (options) => {
  await (await import('./server/operations/cli/serve.ts')).serve(options);
});

command('check <file>', 'say whether a maze file is valid and can be won', [
  createOption('--json', 'print the verdict as JSON'),
]).action(async (file, options) => (await import('./client/terminal/check.ts')).checkMazeFile(file, options));

command('generate', 'print a new maze file', [
  createOption('--difficulty <level>', 'how deadly it is').choices(DIFFICULTIES).default('normal'),
  createOption('--seed <text>', 'the same seed gives the same maze (default: a random one)'),
]).action(async (options) => (await import('./client/terminal/generate.ts')).printGeneratedMaze(options));

command('mastermind', 'play Mastermind in the terminal').action(async () => {
  await new (await import('./client/terminal/mastermind.ts')).Mastermind().play();
});

command('contest', 'host a party for bots, and rank them', [
  createOption('--games <list>', 'what the rounds cycle through: maze, code or duel').default('maze,code'),
  createOption('--rounds <count>', 'how many rounds to play').default('200'),
  createOption('--players <count>', 'how many entrants to wait for').default('2'),
  createOption('--seconds <count>', 'the longest that a round may take').default('10'),
  createOption('--difficulty <level>', 'how deadly the mazes are').choices(DIFFICULTIES).default('normal'),
  createOption('--seed <text>', 'the same seed gives the same mazes and codes (default: a random one)'),
])
  .argument('[url]', 'the server’s address', 'http://localhost:3000')
  .action(async (url, options) => (await import('./client/terminal/contest.ts')).runContest(url, options));

storeCommand('backup <file>', 'save everything in the store to one file, also while a server runs').action(
  async (file, options) => (await import('./server/operations/cli/backup.ts')).runBackup(file, options),
);

storeCommand('restore <file>', 'fill an empty store from a backup').action(async (file, options) =>
  (await import('./server/operations/cli/backup.ts')).runRestore(file, options),
);

storeCommand('list', 'show the games and published mazes, newest first')
  .addOption(createOption('--name <who>', 'show the players with this name or id, and their games'))
  .addOption(createOption('--json', 'print them as JSON'))
  .action(async (options) => (await import('./server/operations/cli/games.ts')).runList(options));

storeCommand('delete <code>', 'delete a maze, race or party').action(async (code, options) =>
  (await import('./server/operations/cli/games.ts')).runDelete(code, options),
);

playerCommand('forget', 'erase a player’s name, description, mazes, scores and rating').action(async (who, options) =>
  (await import('./server/operations/cli/players.ts')).runForget(who, options),
);

playerCommand('ban', 'stop a player from playing and creating').action(async (who, options) =>
  (await import('./server/operations/cli/players.ts')).runBan(who, options, 'ban'),
);

playerCommand('unban', 'let a banned player play again').action(async (who, options) =>
  (await import('./server/operations/cli/players.ts')).runBan(who, options, 'unban'),
);

storeCommand('remove', 'take a name off a public board, also while a server runs')
  .argument('<board>', 'a maze’s code, daily, ladder or all')
  .argument('<name>', 'a name in any case, or a player’s id')
  // A name or an id may begin with a hyphen.
  .allowUnknownOption()
  .action(async (board, name, options) =>
    (await import('./server/operations/cli/remove.ts')).runRemove(board, name, options),
  );

try {
  await program.parseAsync();
} catch (error) {
  console.error(getErrorMessage(error));
  process.exit(1);
}
