import * as v from 'valibot';
import { createViewProjection } from '../../../server/engine/broadcast/topic.ts';
import { getOnlinePlayerIds, PRESENCE } from '../../../server/engine/presence/presence.ts';
import { addGame } from '../../../server/services/players/players.ts';

/** The smallest game on the engine's lower level: a note with a text that all see, a secret, and these timers. */
export function createNoteGame(timers = {}) {
  return ({ db }) => {
    async function readView(db, note) {
      const { seq, values } = await db.read(`note:${note}`, ['text', PRESENCE]);
      const [text, presence] = values;
      return {
        kind: 'note',
        note,
        seq,
        text,
        online: [...getOnlinePlayerIds(presence)].sort(),
        leftAt: presence?.leftAt,
      };
    }
    const trackPlayer = (db, playerId, code) => code === 'TRACKED' && addGame(db, playerId, { game: 'note', code });
    const workers = {
      async 'note.look'({ playerId, db }, { note }) {
        await trackPlayer(db, playerId, note);
        return readView(db, note);
      },
      async 'note.write'({ playerId, db }, { note, records = {}, delays = {} }) {
        await trackPlayer(db, playerId, note);
        await db.transact(`note:${note}`, (tx) => {
          for (const [key, value] of Object.entries(records)) tx.put(key, value);
          for (const [name, delayMs] of Object.entries(delays)) tx.setTimer(name, delayMs ?? undefined);
        });
        return readView(db, note);
      },
    };
    async function load(note) {
      const view = await readView(db, note);
      return { ...createViewProjection(view.seq, () => view), tracks: note === 'TRACKED' ? () => true : undefined };
    }
    const schema = v.looseObject({ note: v.string() });
    return [
      {
        name: 'note',
        commands: { 'note.look': schema, 'note.write': schema },
        workers,
        timers,
        topic: (note) => ({ partition: `note:${note}`, event: 'note.update', load: () => load(note) }),
      },
    ];
  };
}
