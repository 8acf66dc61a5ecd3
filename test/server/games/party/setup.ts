import { expect } from 'vitest';
import { getOnlinePlayerIds, PRESENCE } from '../../../../server/engine/presence/presence.ts';
import { readRecords } from '../../../../server/engine/transactions/records.ts';
import { possibleCodes } from '../../../../shared/games/race/knuth.ts';
import { HALL } from '../../../support/games.ts';

export const REVISING_COMMANDS = ['configure', 'queue', 'rename', 'remove', 'readmit'];

/** Creates a party with one member for each of `names`. `startMaze` starts a round in a known maze and returns its code. */
export async function createParty(server, names, settings = {}) {
  const host = await server.socket();
  const { party } = await host.send('party.create', settings);
  const members = [];
  for (const name of names) {
    const member = await server.socket();
    await member.send('party.join', { party, name, description: `${name} was here` });
    members.push(member);
  }
  async function sendAsHost(name, payload) {
    const { revision } = REVISING_COMMANDS.includes(name) ? await host.send('party.look', { party }) : {};
    return host.send(`party.${name}`, { party, revision, ...payload });
  }
  const startMaze = async (round, definition = HALL) => (await sendAsHost('start', { round, definition })).maze;
  /** Waits until the stored presence is exactly `expectedMembers`. */
  const waitForOnline = (expectedMembers = members) =>
    expect
      .poll(async () => getOnlinePlayerIds((await readRecords(server.store, `party:${party}`, [PRESENCE])).values[0]))
      .toEqual(new Set(expectedMembers.map(({ playerId }) => playerId)));
  const getRaceCode = async (member) => (await member.send('party.look', { party })).race;
  return { host, party, members, sendAsHost, startMaze, waitForOnline, getRaceCode };
}

export function formatStandings(view) {
  return view?.standings.map(({ rank, name, points }) => `${rank} ${name} ${points}`);
}

/** Guesses a code that could be the secret until the race is over, and returns its last view. */
export async function crackCode(member, race) {
  let view = await member.send('race.look', { race });
  while (view.phase === 'playing') {
    const [guess] = possibleCodes(view.guesses);
    const answer = await member.request('race.guess', { race, guess, turn: view.guesses.length });
    view = answer.view ?? expect.fail(answer.error.message);
  }
  return view;
}

/** Returns the two names of each duel of the latest round. */
export function listPairs({ races }) {
  return races.map(({ players }) => players.map(({ name }) => name).join('-'));
}
