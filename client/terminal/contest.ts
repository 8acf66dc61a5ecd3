// `mazemind contest`: hosts a party for bots, and ranks them by their mean points in a round.
import { setTimeout } from 'node:timers/promises';
import type { Difficulty } from '../../shared/games/maze/maze.ts';
import {
  MAX_CONTEST_MEMBERS,
  MAX_CONTEST_ROUNDS,
  MAX_ROUND_SECONDS,
  MIN_ROUND_SECONDS,
} from '../../shared/games/party/bounds.ts';
import type { PartyView } from '../../shared/games/party/protocol.ts';
import { ROUND_GAMES, type RoundGame } from '../../shared/games/party/rounds.ts';
import { type Client, connect } from '../connect.ts';
import { formatContestTable } from './contest-table.ts';

const CONNECT_TIMEOUT_MS = 10_000;
/** The contest ends when every entrant has been offline for this long. */
const ALL_OFFLINE_TIMEOUT_MS = 20_000;
const POLL_INTERVAL_MS = 100;
const PROGRESS_LINE_COUNT = 20;

export interface ContestOptions {
  games: string;
  rounds: string;
  players: string;
  seconds: string;
  difficulty: Difficulty;
  seed?: string;
}

export async function runContest(url: string, options: ContestOptions): Promise<void> {
  const { difficulty, seed } = options;
  const games = parseGames(options.games);
  const rounds = parseInteger('--rounds', options.rounds, 1, MAX_CONTEST_ROUNDS);
  const players = parseInteger('--players', options.players, 1, MAX_CONTEST_MEMBERS);
  const roundSeconds = parseInteger('--seconds', options.seconds, MIN_ROUND_SECONDS, MAX_ROUND_SECONDS);
  if (!/^https?:\/\/[^/]/.test(url)) throw new Error('A server’s address looks like http://localhost:3000.');

  const client = connect(url, { bot: true });
  try {
    const creating = client.send('party.create', {
      contest: true,
      maxMembers: players,
      games,
      rounds,
      roundSeconds,
      difficulty,
      seed,
    });
    const created = await Promise.race([creating, setTimeout(CONNECT_TIMEOUT_MS, undefined, { ref: false })]);
    if (!created) throw new Error(`No Mazemind server answers at ${url}. Start one with: mazemind serve`);
    const { party } = created;
    const baseUrl = url.replace(/\/$/, '');
    console.log(`Party code: ${party}`);
    console.error(`Waiting for ${players} to join. Watch at ${baseUrl}/p/${party}?watch`);
    await waitForEntrants(client, party, players);
    const finalView = await playRounds(client, party);
    console.log(formatContestTable(finalView, games));
    console.error(`Every round’s points: ${baseUrl}/api/parties/${party}/results.csv`);
    if (finalView.round < rounds)
      throw new Error(`Every entrant had gone after ${finalView.round} of ${rounds} rounds.`);
  } finally {
    client.close();
  }
}

async function waitForEntrants(client: Client, party: string, players: number): Promise<void> {
  for (let joinedCount = 0; joinedCount < players; ) {
    const { standings } = await client.until('party', party, ({ count }) => count > joinedCount);
    // Nobody has points yet, so they are listed in the order they joined.
    for (const { name } of standings.slice(joinedCount)) console.error(`${++joinedCount} of ${players}: ${name}`);
  }
}

/** The server goes from round to round by itself, and stops only when nobody is there. Returns the final view. */
async function playRounds(client: Client, party: string): Promise<PartyView> {
  let view = await client.send('party.start', { party, round: 1 });
  let reportedRound = 0;
  let lastOnlineAt = performance.now();
  while (view.phase !== 'over') {
    const { round, rounds, phase, nextAt, count, offline = [] } = view;
    if (round >= reportedRound + rounds / PROGRESS_LINE_COUNT) {
      console.error(formatProgress(view));
      reportedRound = round;
    }
    const isEveryoneOffline = offline.length >= count;
    if (!isEveryoneOffline || client.status !== 'online') lastOnlineAt = performance.now();
    if (phase === 'reveal' && !nextAt) {
      if (!isEveryoneOffline) await client.send('party.start', { party, round: round + 1 });
      else if (performance.now() - lastOnlineAt > ALL_OFFLINE_TIMEOUT_MS)
        await client.send('party.configure', { party, rounds: round });
    }
    await setTimeout(POLL_INTERVAL_MS);
    view = await client.until('party', party, () => true);
  }
  return view;
}

function formatProgress({ round, rounds, standings: [leader], offline = [] }: PartyView): string {
  const lead = leader?.points ? `, ${leader.name} leads` : '';
  return `Round ${round} of ${rounds}${lead}${offline.length > 0 && round > 1 ? `, ${offline.length} away` : ''}`;
}

function parseGames(list: string): RoundGame[] {
  return list.split(',').map((text) => {
    const game = ROUND_GAMES.find((each) => each === text.trim().toLowerCase());
    if (!game) throw new Error(`--games must be some of ${ROUND_GAMES.join(', ')}, with commas between them.`);
    return game;
  });
}

function parseInteger(option: string, text: string, min: number, max: number): number {
  const number = /^\d+$/.test(text) ? Number(text) : Number.NaN;
  if (!(number >= min && number <= max)) throw new Error(`${option} must be a whole number from ${min} to ${max}.`);
  return number;
}
