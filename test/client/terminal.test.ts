import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { knuthGuess } from '../../shared/games/race/knuth.ts';

const VIEW = new URL('../../client/terminal/mastermind.ts', import.meta.url);
const PROGRAM = `const { Mastermind } = await import(${JSON.stringify(VIEW)}); await new Mastermind().play();`;
const CLEAN_EXIT = { code: 0, errors: '' };

async function start() {
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', PROGRAM]);
  onTestFinished(() => child.kill('SIGKILL'));
  let errors = '';
  const game = {
    child,
    output: '',
    exit: once(child, 'close').then(([code]) => ({ code, errors })),
    /** Types a line, and gives what is printed up to the next prompt. */
    async answer(line) {
      const from = game.output.length;
      child.stdin.write(`${line}\n`);
      await expect.poll(() => game.output.slice(from)).toMatch(/(number \d+:|\?) $/);
      return game.output.slice(from);
    },
  };
  child.stdout.on('data', (text) => (game.output += text));
  child.stderr.on('data', (text) => (errors += text));
  await expect.poll(() => game.output).toContain('play? ');
  return game;
}

async function piped(input) {
  const game = await start();
  game.child.stdin.end(input);
  expect(await game.exit).toEqual(CLEAN_EXIT);
  return game.output;
}

function feedbackIn(printed) {
  const [, exact, misplaced] =
    printed.match(/^Colors in the correct place: (\d)\nColors correct but in wrong position: (\d)$/m) ?? [];
  return exact && { exact: Number(exact), misplaced: Number(misplaced) };
}

test('the right guess wins, in place of the two numbers, game after game', async () => {
  const game = await start();
  for (const yes of ['yes', 'Y']) {
    expect(await game.answer(yes)).toMatch(/\nEnter guess number 1: $/);
    const history = [];
    for (;;) {
      const guess = knuthGuess(history);
      const printed = await game.answer(guess);
      if (!feedbackIn(printed)) {
        expect(printed).toBe(`\nYou win! The code was ${guess}.\nWould you like to play again? `);
        break;
      }
      history.push({ guess, ...feedbackIn(printed) });
    }
  }
  game.child.stdin.write('no\n');
  expect(await game.exit).toEqual(CLEAN_EXIT);
});

test('the tenth wrong guess prints its numbers, then the code', async () => {
  // The first guess could be right by luck, so the run holds enough guesses for a later game to be lost.
  const output = await piped(`yes\n${'rrrr\n'.repeat(10)}`.repeat(4));
  expect(output).toMatch(
    /Enter guess number 10: \nColors in the correct place: \d\nColors correct but in wrong position: 0\nYou lose\. The code was [roygbp]{4}\.\nWould you like to play again\? /,
  );
  expect(output).not.toContain('number 11');
});

test('an unclear answer is asked again, and a malformed guess costs no turn', async () => {
  expect((await piped('\ufeffmaybe\r\n YES \r\nrgb')).split('\n')).toEqual([
    'Welcome to Mastermind!',
    'Would you like to play? ',
    'Please answer yes or no.',
    'Would you like to play? ',
    'Enter guess number 1: ',
    'A guess is 4 pegs, such as rrgb, and that was 3.',
    'Enter guess number 1: ',
    '',
  ]);
});

test.each(['N\nyes\n', ''])('the input %j plays no game', async (input) => {
  expect(await piped(input)).toBe('Welcome to Mastermind!\nWould you like to play? \n');
});

// Windows has no signals to send: `kill` there ends a process outright.
test.skipIf(process.platform === 'win32')('Ctrl-C ends the game cleanly', async () => {
  const game = await start();
  await game.answer('yes');
  game.child.kill('SIGINT');
  expect(await game.exit).toEqual(CLEAN_EXIT);
});

test('the game ends cleanly when nobody reads its output', async () => {
  const game = await start();
  await game.answer('yes');
  game.child.stdout.destroy();
  game.child.stdin.write('rrrr\n');
  expect(await game.exit).toEqual(CLEAN_EXIT);
});
