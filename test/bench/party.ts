import { setTimeout as sleep } from 'node:timers/promises';
import { ARENA } from './arena.mjs';
import { disconnectPlayers, measureMs, openConcurrently, runOnSchedule } from './generator.ts';
import { connectSocketIo } from './link.ts';

const PHASE_TIMEOUT_MS = 20_000;

/** A host and that many connected phones, who have yet to join. Each phone keeps its latest `party` view. */
export async function openParty(url, count, { transport, ...settings }) {
  const host = await connectSocketIo(url, { transport });
  const { party } = await host.send('party.create', settings);
  const phones = await openConcurrently(count, async (number) => {
    const phone = { name: `Player number ${number}` };
    function onParty(view) {
      if (view.phase !== phone.party?.phase) phone.changedAt = performance.now();
      phone.party = view;
    }
    return Object.assign(phone, await connectSocketIo(url, { transport, onParty }), { onParty });
  });

  /** Gives how long the host waited for the answer, and how long until the last phone knew. */
  async function change(command, payload, phase) {
    const start = performance.now();
    const answerMs = await measureMs(() => host.send(command, { party, ...payload }));
    while (phones.some((phone) => phone.party.phase !== phase)) {
      if (performance.now() - start > PHASE_TIMEOUT_MS) throw new Error(`Some phones never heard of ${command}.`);
      await sleep(20);
    }
    return { answerMs, reachMs: Math.max(...phones.map(({ changedAt }) => changedAt)) - start };
  }

  return {
    code: party,
    host,
    phones,
    /** All join within that time, and each one's latency is given. */
    async join(withinMs) {
      const joins = [];
      await runOnSchedule(phones, withinMs, withinMs, ({ send, name, onParty }, dueAt) => {
        const joining = send('party.join', { party, name, description: 'Came for the treasure' }).then(onParty);
        joins.push(joining.then(() => performance.now() - dueAt));
      });
      return Promise.all(joins);
    },
    /** A round of `maze` is played in the arena. */
    start: (round, game) =>
      change('party.start', { round, definition: game === 'maze' ? ARENA : undefined }, 'playing'),
    end: (round) => change('party.end', { round }, 'reveal'),
    close: () => disconnectPlayers([host, ...phones]),
  };
}
