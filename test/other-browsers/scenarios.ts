// The scenarios follow each other in one tab, as one player. `player()` connects a scripted one.
import { chooseDirection, knuthGuess } from '../../shared/index.ts';
import { waitUntil } from './webdriver.ts';

const ENTER = '\uE007';

/** A connection as the tab's own player, which shows what the server has made of the tab's input. */
async function twinOf({ tab, player }) {
  return player({ token: await waitUntil('a token', () => tab.run(() => localStorage.getItem('mazemind.token'))) });
}

function lookUntil(twin, game, code, test) {
  return waitUntil(`the ${game} to move on`, async () => {
    const view = await twin.send(`${game}.look`, { [game]: code });
    return test(view) && view;
  });
}

const shows = (tab, selector) => waitUntil(selector, () => tab.run((css) => !!document.querySelector(css), selector));

/** Reasons from the clues to the treasure, by the letter keys. */
async function walkToTreasure(tab, twin, maze) {
  await shows(tab, '.run');
  let view = await lookUntil(twin, 'maze', maze, ({ kind }) => kind === 'room');
  while (view.kind === 'room') {
    const before = view.step;
    await tab.keys(chooseDirection(view, () => 0.5).toLowerCase());
    view = await lookUntil(twin, 'maze', maze, ({ step }) => step > before);
  }
  if (view.kind !== 'victory') throw new Error(`The run ended in ${view.kind}.`);
  return view;
}

async function crackCode(tab, twin, race) {
  let view = await lookUntil(twin, 'race', race, ({ phase }) => phase === 'playing');
  await shows(tab, '.race-sheets');
  await shows(tab, '[role=timer]');
  while (view.guesses.at(-1)?.exact !== 4) {
    const made = view.guesses.length;
    await tab.keys(knuthGuess(view.guesses) + ENTER);
    view = await lookUntil(twin, 'race', race, ({ guesses }) => guesses.length > made);
    const answered = () => document.querySelectorAll('.race-sheet.own .answered').length;
    if (view.guesses.at(-1).exact !== 4) await waitUntil('the answer', async () => (await tab.run(answered)) > made);
  }
}

export const SCENARIOS = {
  async 'a newcomer takes a name, wins today’s maze and is on the board'(scenario) {
    const { tab, open, photograph } = scenario;
    await open('');
    await tab.press('Your player');
    await tab.fill('Your name', 'Ada');
    await photograph('menu');
    await tab.press('Save');
    const twin = await twinOf(scenario);
    await waitUntil('the name', async () => (await twin.send('player.look', {})).name === 'Ada');
    await tab.press('Close');
    await photograph('front');
    await tab.press('Play today’s maze');
    const { you } = await walkToTreasure(tab, twin, 'daily');
    await tab.sees(RegExp(`${you.best.points} points`, 'i'));
    await photograph('victory');
    await open('board/daily');
    await tab.sees(RegExp(`Ada.*${you.best.points}`));
    await photograph('board');
  },

  async 'a friend’s invitation is taken, and the race is won'(scenario) {
    const { tab, open, player, photograph } = scenario;
    const { race } = await player().send('race.create', { name: 'Bo', opponent: 'friend' });
    await open(`r/${race}`);
    await tab.press('Join');
    await crackCode(tab, await twinOf(scenario), race);
    await shows(tab, '.race-result');
    await photograph('race');
  },

  async 'a party’s member plays a maze and cracks a code'(scenario) {
    const { tab, open, player, photograph } = scenario;
    const [host, twin] = [player(), await twinOf(scenario)];
    const { party } = await host.send('party.create', { games: ['maze', 'code'], rounds: 2 });
    await open(`p/${party}`);
    await tab.press('Join');
    await lookUntil(twin, 'party', party, ({ membership }) => membership === 'member');
    await walkToTreasure(tab, twin, (await host.send('party.start', { party, round: 1 })).maze);
    await host.send('party.start', { party, round: 2 });
    await crackCode(tab, twin, (await lookUntil(twin, 'party', party, ({ race }) => race)).race);
    await lookUntil(twin, 'party', party, ({ phase }) => phase === 'over');
    await photograph('party-member');
  },

  async 'a host’s projector shows the arrivals, a round and its end'(scenario) {
    const { tab, open, player, photograph } = scenario;
    const twin = await twinOf(scenario);
    const { party } = await twin.send('party.create', { rounds: 2 });
    await open(`p/${party}`);
    const members = ['Bo', 'Cyrano', 'Dilys'].map((name) => ({ name, client: player() }));
    for (const { name, client } of members) await client.send('party.join', { party, name });
    await tab.sees(/Cyrano/);
    await photograph('party-arrivals');
    await tab.press('Start');
    const { maze } = await lookUntil(twin, 'party', party, (view) => view.maze);
    await shows(tab, '[role=timer]');
    for (const { name, client } of members) {
      let view = await client.send('maze.enter', { maze, name });
      if (name === 'Dilys') await photograph('party-round');
      while (view.kind === 'room')
        view = await client.send('maze.move', { maze, direction: chooseDirection(view, () => 0.5) });
    }
    await tab.sees(/round 2/i);
    await photograph('party-reveal');
  },

  async 'a maze is generated in the editor, published and played'(scenario) {
    const { tab, open, photograph } = scenario;
    await open('editor');
    await tab.press('New');
    await tab.press('Normal');
    await tab.sees(/It is fair/);
    await photograph('editor');
    await tab.press('Publish');
    const [, maze] = await tab.sees(/or type (M\w+) on/);
    await tab.press('Play it');
    await tab.press('Enter the maze');
    await walkToTreasure(tab, await twinOf(scenario), maze);
  },

  async 'the player’s data is deleted'(scenario) {
    const { tab, open } = scenario;
    const twin = await twinOf(scenario);
    await open('privacy');
    await tab.press('Delete my data');
    await tab.press('Delete everything');
    await tab.sees(/Your data has been deleted/);
    await waitUntil('the name to go', async () => !(await twin.send('player.look', {})).name);
  },
};
