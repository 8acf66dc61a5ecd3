import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../../scripts/reference.ts';
import { PRESENCE } from '../../server/engine/presence/presence.ts';
import { OperatorError } from '../../server/engine/runtime/operator-error.ts';
import { FORMAT } from '../../server/engine/store/open.ts';
import { readBackup, verifyBackup } from '../../server/operations/backup/read.ts';
import { anyMaze, buildMaze } from '../shared/games/maze/plans.ts';
import { commitToStore, dumpGames } from '../support/contents.ts';
import { connectRawSocket, forwardedFrom } from '../support/raw-socket.ts';
import { startServer } from '../support/server.ts';
import { describeOnBothStores, useEmbedded } from '../support/stores.ts';

const seed = Number(process.env.MAZEMIND_FUZZ_SEED ?? 5);
const EDGE_CASE_STRINGS = [
  '',
  ' ',
  '\0',
  '\ud800',
  'a\udfff',
  '#seq',
  '__proto__',
  'a:b',
  '../x',
  '{1}',
  'é'.repeat(128),
  '\u{10ffff}'.repeat(64),
];
const anyInvalidValue = fc.oneof(
  fc.constantFrom(...EDGE_CASE_STRINGS, -1, 0.5, 2 ** 53, null),
  fc.string({ unit: 'binary' }),
  fc.jsonValue({ maxDepth: 3 }),
);

/** The same JSON with one value, at any depth, replaced. */
function replaceValue(value, choice, replacement) {
  let count = 0;
  const counted = JSON.stringify(value, (_, each) => ++count && each);
  let left = choice % count;
  return JSON.parse(JSON.stringify(JSON.parse(counted), (_, each) => (left-- === 0 ? replacement : each)));
}

const anyDefinition = fc.oneof(
  anyMaze,
  fc.tuple(anyMaze, fc.nat(), anyInvalidValue).map((parts) => replaceValue(...parts)),
);

/** Mostly what would be right, so that commands get past the schema and into the games. */
const FIELDS = {
  maze: fc.constantFrom('$maze', '$round', 'classic', '$party', 'daily-9999-99-99', 'P-1'),
  race: fc.constantFrom('$race', '$race', '$solo', '$maze'),
  invitation: fc.constantFrom('$race', '$solo', '$maze'),
  date: fc.constantFrom(undefined, '2000-01-01', '9999-12-31', '2026-02-30'),
  games: fc.constantFrom(undefined, ['code'], ['duel', 'maze']),
  revision: fc.constantFrom(undefined, 0, 1),
  party: fc.constantFrom('$party', '$party', '$party', '$round'),
  playerId: fc.oneof(fc.constant('$guest'), fc.constantFrom(...EDGE_CASE_STRINGS)),
  name: fc.string({ unit: 'grapheme', maxLength: 8 }),
  direction: fc.constantFrom('n', 'East'),
  guess: fc.constantFrom('rrgb', 'Blue blue red red'),
  step: fc.nat(2),
  turn: fc.nat(1),
  round: fc.nat(3),
  rounds: fc.nat(4),
  roundSeconds: fc.constantFrom(null, 600, 6000),
  locked: fc.boolean(),
  hideDescriptions: fc.boolean(),
  key: fc.constantFrom(...EDGE_CASE_STRINGS),
  definition: anyDefinition,
};

const anyCommand = fc.constantFrom(...Object.keys(COMMANDS)).chain((name) => {
  const fields = Object.keys(COMMANDS[name].entries).map((field) => [
    field,
    fc.oneof(
      { arbitrary: FIELDS[field] ?? fc.constant(undefined), weight: 7 },
      { arbitrary: anyInvalidValue, weight: 1 },
    ),
  ]);
  return fc.record({ name: fc.constant(name), payload: fc.record(Object.fromEntries(fields)), isHost: fc.boolean() });
});

describeOnBothStores((createStore) => {
  /** Runs each trial with players and an address of its own, so that the limits are on and never met. */
  async function fuzz(numRuns, arbitrary, trial) {
    const server = await startServer(createStore(), { trustProxy: 1 });
    // Nothing falls due and no presence is stored, so that whatever changes is a command's doing.
    const commit = server.store.commit.bind(server.store);
    const isPresence = ({ writes }) => writes.length === 1 && writes[0][0] === PRESENCE;
    // Dumps are most of this test's work, so a partition is dumped again only after a commit to it.
    const dumps = new Map();
    const dump = (partition) =>
      dumps.get(partition) ?? dumps.set(partition, server.store.dump(partition)).get(partition);
    const cached = { listPartitions: () => server.store.listPartitions(), dump };
    server.store.commit = async (change) =>
      isPresence(change) ? 0 : commit(change).finally(() => dumps.delete(change.partition));
    server.store.listDuePartitions = async () => [];
    // Only a queue changes by itself, as the server renews a waiting player's ticket.
    const games = async () => (await dumpGames(cached)).filter(({ partition }) => !partition.endsWith(':matchmaking'));
    const outcomes = new Set();
    let trials = 0;
    const property = fc.asyncProperty(arbitrary, async (input) => {
      const address = forwardedFrom(`192.0.2.${trials++ % 200}`);
      const connections = [await connectRawSocket(server.url, address), await connectRawSocket(server.url, address)];
      async function checkRequest(connection, name, payload) {
        // Forgetting waits until the player's last write is some seconds old.
        if (name === 'player.forget') await server.simulateOutage(3000);
        const before = await games();
        const answer = await connection.request(name, payload);
        const outcome = answer.error?.code ?? 'ok';
        outcomes.add(outcome);
        expect(['failed', 'unavailable', 'rate_limited'], `${name} ${JSON.stringify(payload)}`).not.toContain(outcome);
        if (!answer.ok) expect(await games()).toEqual(before);
        return answer;
      }
      try {
        await trial(input, connections, checkRequest);
      } finally {
        await Promise.all(connections.map((connection) => connection.close()));
        const erase = ({ partition }) => commitToStore(server.store, partition, { erase: true });
        await Promise.all((await dumpGames(cached)).map(erase));
      }
    });
    await fc.assert(property, { seed, numRuns, endOnFailure: true });
    return [...outcomes];
  }

  test('no command meets a fault, and a refused one changes nothing', { timeout: 180_000 }, async () => {
    const commands = fc.array(anyCommand, { minLength: 25, maxLength: 25 });
    const outcomes = await fuzz(40, commands, async (commands, [host, guest], checkRequest) => {
      const definition = buildMaze('E10 W0$50');
      const requestView = async (connection, name, payload) => (await connection.request(name, payload)).view;
      const { party } = await requestView(host, 'party.create', { roundSeconds: 600 });
      await requestView(guest, 'party.join', { party, name: 'Bob' });
      await requestView(guest, 'maze.look', { maze: 'classic' });
      const world = {
        $party: party,
        $guest: guest.playerId,
        $round: (await requestView(host, 'party.start', { party, round: 1, definition })).maze,
        $maze: (await requestView(host, 'maze.create', { definition })).maze,
        $race: (await requestView(host, 'race.create', { name: 'Ada' })).race,
        $solo: (await requestView(guest, 'race.create', { name: 'Bob', opponent: 'none' })).race,
      };
      for (const { name, payload, isHost } of commands) {
        const real = JSON.parse(JSON.stringify(payload).replace(/(?<=")\$[a-z]+(?=")/g, (word) => world[word] ?? word));
        await checkRequest(isHost ? host : guest, name, real);
      }
    });
    expect(outcomes).toEqual(
      expect.arrayContaining(['ok', 'invalid', 'not_found', 'forbidden', 'stale', 'not_playing']),
    );
  });

  test('any definition is refused as invalid, or gives a maze that can be entered', async () => {
    const outcomes = await fuzz(
      20,
      fc.array(anyDefinition, { minLength: 10, maxLength: 10 }),
      async (all, [author], checkRequest) => {
        for (const definition of all) {
          const { view } = await checkRequest(author, 'maze.create', { definition });
          if (view)
            expect(await author.request('maze.enter', { maze: view.maze, name: 'Ada' })).toMatchObject({ ok: true });
        }
      },
    );
    expect(outcomes.sort()).toEqual(['invalid', 'ok']);
  });
});

describe('the backup reader', () => {
  const createStore = useEmbedded();
  const whole = readFileSync(new URL('../fixtures/format-1.backup.gz', import.meta.url));
  const lines = String(gunzipSync(whole)).trim().split('\n');
  const compressLines = (lines) => gzipSync(`${lines.join('\n')}\n`);

  function createReader() {
    const file = join(createStore().data, 'backup');
    return async (bytes) => {
      writeFileSync(file, bytes);
      try {
        await verifyBackup(file);
      } catch (error) {
        expect(error).toBeInstanceOf(OperatorError);
        return error.message;
      }
      const chunks = [];
      for await (const chunk of readBackup(file)) chunks.push(chunk);
      return chunks;
    };
  }

  test('refuses any file that is truncated, has lost or gained a line, or is noise', async () => {
    const read = createReader();
    const anyLineIndex = fc.nat(lines.length - 1);
    const damaged = fc.oneof(
      fc.nat(whole.length - 1).map((length) => whole.subarray(0, length)),
      anyLineIndex.map((index) => compressLines(lines.toSpliced(index, 1))),
      fc
        .tuple(anyLineIndex, anyLineIndex)
        .map(([index, other]) => compressLines(lines.toSpliced(index, 0, lines[other]))),
      fc.uint8Array(),
      fc.uint8Array().map((bytes) => gzipSync(bytes)),
    );
    await fc.assert(
      fc.asyncProperty(damaged, async (bytes) => void expect(await read(bytes)).toMatch(/is damaged/)),
      { seed, numRuns: 200 },
    );
    expect(await read(gzipSync(Buffer.alloc(20_000_000, '[')))).toMatch(/is damaged/);
  });

  test('never reads a flipped bit as other data', async () => {
    const read = createReader();
    const expected = await read(whole);
    const property = fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(7), async (index, bit) => {
      const result = await read(whole.with(index, whole[index] ^ (1 << bit)));
      if (typeof result !== 'string') expect(result).toEqual(expected);
    });
    await fc.assert(property, { seed, numRuns: 150 });
  });

  test('gives only what a store can hold, whatever value is put in a line', async () => {
    const read = createReader();
    const property = fc.asyncProperty(fc.nat(), anyInvalidValue, async (choice, value) => {
      const mutated = replaceValue(
        lines.map((line) => JSON.parse(line)),
        choice,
        value,
      );
      const result = await read(compressLines([mutated].flat().map((line) => JSON.stringify(line))));
      for (const { partition, records, entries } of typeof result === 'string' ? [] : result) {
        const names = [partition, ...records.map(([key]) => key), ...entries.flatMap((entry) => entry.slice(0, 2))];
        expect(names.join('')).toMatch(/^[!"$-~]+$/);
        expect(records.every(([, record]) => record.isWellFormed())).toBe(true);
        expect(entries.every(([, , score]) => Number.isFinite(score))).toBe(true);
      }
    });
    await fc.assert(property, { seed, numRuns: 200 });
  });

  test('refuses a newer format by name', async () => {
    const header = JSON.stringify({ mazemind: 'backup', format: FORMAT + 1 });
    expect(await createReader()(compressLines([header, 'anything']))).toMatch(/from a newer Mazemind.*upgrade/);
  });
});
