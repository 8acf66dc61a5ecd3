// A worker or a route that used the engine's `db` in place of its caller's would escape the limits on cost and storage.
import { AsyncLocalStorage } from 'node:async_hooks';

const calls = new AsyncLocalStorage();

/** Commands that intentionally start unmetered work: a party's own progress, and being forgotten. */
const STARTS_OWN_WORK = /^(party|group)\.|groups|parties|^player\.forget$/;

/** The mazes that everyone shares are made, and the queue is drawn from, for all who ask at once. */
const SHARED_PARTITION = /^(maze:classic|maze:daily-.*|puzzle:code-.*|\w+:matchmaking)$/;

/** The same games, which call `report` whenever a command or a request accesses the store unmetered. */
export function reportUnchargedAccess(games, store, report) {
  // The store's callbacks, such as the feed's, are not attributed to the command.
  for (const method of ['read', 'commit']) {
    const original = store[method].bind(store);
    store[method] = (job) => calls.run(undefined, original, job);
  }
  return (engine) => {
    for (const method of ['read', 'transact']) {
      const original = engine.db[method].bind(engine.db);
      engine.db[method] = (partition, ...rest) => {
        const call = calls.getStore();
        const isAllowed = !call || STARTS_OWN_WORK.test(call) || SHARED_PARTITION.test(partition);
        if (!isAllowed) report(`${call} is not charged for its ${method} of ${partition}.\n`);
        return original(partition, ...rest);
      };
    }
    return games(engine).map((game) => ({
      ...game,
      workers: Object.fromEntries(Object.entries(game.workers).map(([name, work]) => [name, withCallName(name, work)])),
      routes: game.routes?.map((route) => ({ ...route, answer: withCallName(route.path.source, route.answer) })),
    }));
  };
}

function withCallName(name, work) {
  return (...args) => calls.run(name, work, ...args);
}
