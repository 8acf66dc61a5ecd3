// A driver connects one player and returns `{ link, move }`. `move` resolves to the player's position and health.
import { ARENA, START } from './arena.mjs';
import { connectSocketIo, Link } from './link.ts';
import { createHttpClient, openWebSocket } from './transports.ts';

/** Players are assigned to `urls` round-robin. */
export function createMazeDriver(urls, transport) {
  const codes = new Map();
  return async (number, mazeNumber) => {
    const player = await connectSocketIo(urls[number % urls.length], { transport });
    if (!codes.has(mazeNumber)) codes.set(mazeNumber, player.send('maze.create', { definition: ARENA }));
    return enterArena(player, (await codes.get(mazeNumber)).maze, `Player ${number}`);
  };
}

/** Enters `maze`, which must be a copy of the arena. */
export async function enterArena({ link, send }, maze, name) {
  const enter = () => send('maze.enter', { maze, name });
  let view = await enter();
  return {
    link,
    async move(direction) {
      // Entering again is part of the wait for the move that follows a death or a victory.
      const { step } = await view;
      const after = await send('maze.move', { maze, direction, step });
      view = after.kind === 'room' ? after : enter();
      if (after.kind === 'room') return { position: after.room.id - 1, health: after.health };
      view.catch(() => {});
      return { ...START, ending: after.kind };
    },
  };
}

/** The first player of each pair creates the match, and the second joins it. */
export function createMatchDriver([url]) {
  const codes = new Map();
  return async (number, matchNumber) => {
    const { link, send } = await connectSocketIo(url);
    const name = `Player ${number}`;
    const walk = codes.get(matchNumber);
    let view = await (walk ? send('walk.join', { walk, name }) : send('walk.create', { name }));
    codes.set(matchNumber, view.walk);
    return {
      link,
      async move(direction) {
        if (view.match.status === 'waiting') view = await send('walk.look', { walk: view.walk });
        view = await send('walk.move', { walk: view.walk, turn: view.turn, epoch: view.epoch, direction });
        return view.walkers[view.match.seat];
      },
    };
  };
}

const COLYSEUS = { join: 10, message: 13, state: 14, patch: 15 };

/** Encodes a MessagePack fixstr: 0xa0 plus the length, then the bytes. */
const packString = (text) => [0xa0 + text.length, ...Buffer.from(text)];

export function createColyseusDriver([url]) {
  const { request } = createHttpClient(url);
  return async (_number, maze) => {
    const json = { 'content-type': 'application/json' };
    const seat = JSON.parse(await request(`${url}/matchmake/joinOrCreate/maze`, JSON.stringify({ maze }), json));
    const link = new Link(
      openWebSocket,
      `${url}/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}`,
      (data) => {
        if (data[0] === COLYSEUS.patch) link.recordFrame();
        else if (data[0] === COLYSEUS.message) link.answer({ position: data.at(-2), health: data.at(-1) });
        else if (data[0] === COLYSEUS.join) link.send(Buffer.of(COLYSEUS.join));
        else if (data[0] === COLYSEUS.state) link.answer();
      },
    );
    await link.next();
    return {
      link,
      move(direction) {
        link.send(Buffer.of(COLYSEUS.message, ...packString('move'), ...packString(direction)));
        return link.next();
      },
    };
  };
}
