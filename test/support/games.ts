// Common game actions, through a bare socket.
import { expect } from 'vitest';
import { readRecords } from '../../server/engine/transactions/records.ts';
import { applyFrame } from '../../shared/games/maze/snapshot.ts';
import { COUNTDOWN_MS } from '../../shared/games/race/race.ts';
import { buildMaze } from '../shared/games/maze/plans.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** `EE` wins with 135. Each bump into a wall costs 5 in the first room, and ten in the second kill. */
export const HALL = buildMaze('E5 EW10 W5$50');

export function connectSockets(server, count, options) {
  return Promise.all(Array.from({ length: count }, () => server.socket(options)));
}

export async function createMaze(socket, definition = HALL) {
  return (await socket.send('maze.create', { definition })).maze;
}

/** Enters, unless already inside, and makes the moves. Returns the last view. */
export async function walkMaze(socket, maze, route = '', name = 'Ada', description = undefined) {
  let view = await socket.send('maze.enter', { maze, name, description });
  for (const direction of route) view = await socket.send('maze.move', { maze, direction, step: view.step });
  return view;
}

/** The error code of a command, or `ok`. */
export async function getOutcome(socket, name, payload) {
  return (await socket.request(name, payload)).error?.code ?? 'ok';
}

export function getFrames(socket, maze) {
  return socket.events('maze.frame').filter((frame) => frame.maze === maze);
}

export function getMazeSnapshot(socket, maze) {
  return getFrames(socket, maze).reduce(applyFrame, undefined);
}

/** The last view of a race or party that was pushed to this socket. */
export function getLastUpdate(socket, game, code) {
  return socket.events(`${game}.update`).findLast((view) => view[game] === code);
}

/** A record as the store holds it: the only way for a test to learn a secret before a player could. */
export async function readStoredRecord(server, partition, key) {
  return (await readRecords(server.store, partition, [key])).values[0];
}

/** Waits until the stored presence has every seated player's subscription. */
export async function waitForArrivals(server, race) {
  const readSeats = async () => (await readStoredRecord(server, `race:${race}`, 'game')).seating.seats;
  await expect.poll(async () => (await readSeats()).filter(({ arrivedAt }) => arrivedAt !== undefined)).toEqual([]);
}

/** The waiting player's entry in the race's quick match queue. */
export async function readQueueEntry(server) {
  return (await server.store.dump('race:matchmaking')).records.find(([key]) => key.startsWith('slot/'));
}

/** A race draws its secret when its countdown ends, so this waits for that. */
export async function readSecret(server, race) {
  const readState = async () => (await readStoredRecord(server, `race:${race}`, 'game')).state;
  await expect.poll(readState).toBeDefined();
  return (await readState()).secret;
}

export function getWrongGuess(secret) {
  return secret === 'rrrr' ? 'oooo' : 'rrrr';
}

/** Plays the guesses from the player's current turn. Returns the last view. */
export async function playGuesses(socket, race, ...guesses) {
  let view = await socket.send('race.look', { race });
  for (const guess of guesses) view = await socket.send('race.guess', { race, guess, turn: view.guesses.length });
  return view;
}

export async function skipCountdown(server, socket, race) {
  await server.advanceTime(COUNTDOWN_MS);
  await expect.poll(async () => (await socket.send('race.look', { race })).phase).toBe('playing');
}

/** A race between Ada and Bo that has just begun. */
export async function startRace(server, { mode, quick, other = server } = {}) {
  const [ada, bo] = [await server.socket(), await other.socket()];
  const { race } = await ada.send(quick ? 'race.find' : 'race.create', { name: 'Ada', mode });
  await bo.send(quick ? 'race.find' : 'race.join', { race, name: 'Bo' });
  await skipCountdown(server, ada, race);
  await other.simulateOutage(0);
  const secret = await readSecret(server, race);
  return { ada, bo, race, secret, wrong: getWrongGuess(secret) };
}

export async function fetchCsv(server, path) {
  return Buffer.from(await (await server.get(path)).arrayBuffer()).toString();
}
