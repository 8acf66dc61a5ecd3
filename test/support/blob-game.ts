import * as v from 'valibot';

/** A kind of game that stores and answers with as many bytes as it is asked to. `calls` counts the started commands and requests. */
export function createBlobGame() {
  const calls = { commands: 0, requests: 0 };
  const games = () => [
    {
      name: 'blob',
      commands: { 'blob.put': v.any(), 'blob.read': v.any(), 'blob.say': v.any() },
      workers: {
        async 'blob.put'({ db }, { key, bytes }) {
          await db.transact('blob:all', async (tx) => {
            await tx.get(key);
            tx.put(key, bytes === 0 ? undefined : 'x'.repeat(bytes));
          });
        },
        async 'blob.read'({ db }, { key }) {
          calls.commands++;
          await db.read('blob:all', [key]);
        },
        async 'blob.say'(_caller, { bytes }) {
          calls.commands++;
          return { text: 'x'.repeat(bytes) };
        },
      },
      routes: [
        {
          path: /^\/api\/blob$/,
          async answer({ db, query }) {
            calls.requests++;
            await db.read('blob:all', query.getAll('key'));
            return { json: { text: 'x'.repeat(Number(query.get('bytes'))) } };
          },
        },
      ],
    },
  ];
  return { games, calls };
}
