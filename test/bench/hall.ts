// What a full party costs each phone, and how soon all of them hear of a round's start and end.
import { setTimeout as sleep } from 'node:timers/promises';
import { withContender } from './contenders.ts';
import { enterArena } from './drivers.ts';
import { measureMs, playMazes, playRaces, runOnSchedule } from './generator.ts';
import { openParty } from './party.ts';
import { formatKilobytes, formatMs, formatNumber, formatTable, logRun } from './tables.ts';

const MEMBERS = 500;
const GAMES = ['maze', 'code', 'duel'];
const JOINING_MS = { 'at once': 1, 'over 10 s': 10_000 };
const PLAY_SECONDS = 3;

/** Long enough for the last updates to arrive. */
const SETTLE_MS = 1000;

/** Returns the maximum number of bytes that one phone receives during `work`. */
async function measureMaxBytes(phones, work) {
  const before = phones.map(({ link }) => link.bytes());
  await work();
  return Math.max(...phones.map(({ link }, index) => link.bytes() - before[index]));
}

/** Enters the open round, and returns a function that plays it. */
async function enterRound(phones, game) {
  if (game === 'maze') {
    const walkers = await Promise.all(phones.map((phone) => enterArena(phone, phone.party.maze, phone.name)));
    return async () => {
      const { wrong, unanswered } = await playMazes(walkers, { warmUp: 0, seconds: PLAY_SECONDS });
      if (wrong + unanswered > 0)
        throw new Error(`${wrong} moves were answered wrongly, and ${unanswered} not at all.`);
    };
  }
  const racers = phones.filter(({ party }) => party.race);
  if (racers.length < phones.length - 1) throw new Error(`Only ${racers.length} phones were given a race.`);
  const look = async (racer) =>
    Object.assign(racer, { view: await racer.send('race.look', { race: racer.party.race }) });
  while ((await Promise.all(racers.map(look))).some(({ view }) => view.phase !== 'playing')) await sleep(500);
  return () => playRaces(racers, PLAY_SECONDS);
}

/** Every phone requests its maze, and then changes a mark once a second, which is sent to its team and to the host. */
async function playTeamRound({ host, phones, start }, round) {
  const figures = {};
  figures['team ready'] = await measureMs(async () => {
    await start(round, 'team');
    await Promise.all(
      phones.map(async (phone) => {
        phone.view = await phone.send('team.look', { team: phone.party.match.code });
        if (!phone.view.rooms) throw new Error(`The team view of ${phone.name} has no rooms.`);
      }),
    );
  });
  await sleep(SETTLE_MS);
  const hostBytesBefore = host.link.bytes();
  const playMs = await measureMs(async () => {
    figures.team = await measureMaxBytes(phones, () => toggleMarks(phones));
  });
  figures.team /= playMs / 1000;
  figures['team host'] = (host.link.bytes() - hostBytesBefore) / (playMs / 1000);
  return figures;
}

async function toggleMarks(phones) {
  await runOnSchedule(phones, 1000, PLAY_SECONDS * 1000, (phone) => {
    phone.lastMark = Promise.resolve(phone.lastMark).then(async () => {
      const { team, marks, match } = phone.view;
      const position = 1 + match.seats.findIndex(({ name }) => name === phone.name);
      const isMarked = marks.some((mark) => mark.position === position);
      phone.view = await phone.send('team.mark', { team, position, mark: isMarked ? null : 'trap' });
    });
    phone.lastMark.catch(() => {});
  });
  await Promise.all(phones.map(({ lastMark }) => lastMark));
}

async function playHall(url, members) {
  const figures = {};
  let party;
  for (const [pace, withinMs] of Object.entries(JOINING_MS)) {
    party?.close();
    party = await openParty(url, members, { games: [...GAMES, 'team'] });
    figures[pace] = await measureMaxBytes(party.phones, () => party.join(withinMs).then(() => sleep(SETTLE_MS)));
  }
  for (const [index, game] of GAMES.entries()) {
    figures[`${game} start`] = (await party.start(index + 1, game)).reachMs;
    figures[game] = (await measureMaxBytes(party.phones, await enterRound(party.phones, game))) / PLAY_SECONDS;
    // A phone that enters again after its last move has yet to hear the answer.
    await sleep(SETTLE_MS / 4);
    figures[`${game} end`] = (await party.end(index + 1)).reachMs;
  }
  Object.assign(figures, await playTeamRound(party, GAMES.length + 1));
  party.close();
  return figures;
}

export async function measureHall({ scale, profile }) {
  const members = Math.ceil(scale * MEMBERS);
  const stores = [];
  for (const store of ['redis', 'embedded']) {
    stores.push(await withContender(store, { profile }, ({ url }) => playHall(url, members)));
    logRun(`hall, ${store}`, stores.at(-1));
  }
  const row = (title, key, format) => [title, ...stores.map((figures) => format(figures[key]))];
  return formatTable([
    [`The worst off of ${formatNumber(members)} phones`, 'Redis', 'Embedded'],
    ...Object.keys(JOINING_MS).map((pace) => row(`Is sent, while all join ${pace}`, pace, formatKilobytes)),
    ...[...GAMES, 'team'].map((game) => row(`Is sent each second, in a \`${game}\` round`, game, formatKilobytes)),
    ...GAMES.flatMap((game) =>
      ['start', 'end'].map((change) =>
        row(`Hears of a \`${game}\` round’s ${change} after`, `${game} ${change}`, formatMs),
      ),
    ),
    row('Has its maze in a `team` round after', 'team ready', formatMs),
    row('The host is sent each second, in a `team` round', 'team host', formatKilobytes),
  ]);
}
