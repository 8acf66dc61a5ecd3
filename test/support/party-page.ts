import { nanoid } from 'nanoid';
import { COLORS } from '../../shared/games/race/code.ts';
import { possibleCodes } from '../../shared/games/race/knuth.ts';
import { connectPlayer } from './clients.ts';
import { readPageToken } from './maze-page.ts';
import { press } from './visitors.ts';

/** A party with a scripted host. `path` opens it as that host, and `command` acts as them. */
export async function hostParty(server, settings = {}) {
  const token = nanoid();
  const host = connectPlayer(server.url, { token });
  const { party } = await host.send('party.create', settings);
  const command = (name, payload) => host.send(`party.${name}`, { party, ...payload });
  return { host, party, path: `/p/${party}#player=${token}`, command };
}

export async function joinPartyOnPage(page, name, description) {
  await page.getByLabel('Your name').fill(name);
  if (description) await page.getByLabel('Describe yourself').fill(description);
  await press(page, 'Join');
}

export async function addScriptedMember(server, party, name, description) {
  const client = connectPlayer(server.url);
  await client.send('party.join', { party, name, description });
  return client;
}

/** Types guesses on a member's page until their race is over. `between` is awaited after each. Returns its last view. */
export async function solveCodeOnPage(server, page, party, between = () => undefined) {
  await page.locator('.race-sheet.own').waitFor();
  // The page's own player, on another connection, reads the feedback.
  const twin = connectPlayer(server.url, { token: await readPageToken(page) });
  const { race } = await twin.send('party.look', { party });
  let view = await twin.send('race.look', { race });
  while (view.phase === 'playing') {
    const { length } = view.guesses;
    // The digits are the keys that every language has.
    const digits = [...possibleCodes(view.guesses)[0]].map((color) => COLORS.indexOf(color) + 1);
    await page.keyboard.type(`${digits.join('')}\n`);
    view = await twin.until('race', race, ({ guesses, phase }) => guesses.length > length || phase === 'over');
    await page.locator(`.own .answered >> nth=${length}`).or(page.locator('.party-outcome')).waitFor();
    await between(view);
  }
  twin.close();
  return view;
}
