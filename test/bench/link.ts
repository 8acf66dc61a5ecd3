import { nanoid } from 'nanoid';
import { openLongPolling, openWebSocket } from './transports.ts';

const [OPEN, PING, MESSAGE, EVENT, ACK, REFUSED] = Buffer.from('024234');

/** A connection with one request outstanding at a time. `next` resolves to the following value given to `answer`. */
export class Link {
  /** While this is a list, the time of each frame is added to it. */
  frameTimes;
  #pending;
  #failure;

  constructor(transport, url, onMessage) {
    Object.assign(
      this,
      transport(url, onMessage, (error) => this.fail(error)),
    );
  }

  next() {
    return new Promise((resolve, reject) => {
      if (this.#failure) reject(this.#failure);
      this.#pending = { resolve, reject };
    });
  }

  answer(value) {
    this.#pending?.resolve(value);
  }

  fail(error) {
    this.#failure ??= error;
    this.#pending?.reject(this.#failure);
  }

  recordFrame() {
    this.frameTimes?.push(performance.now());
  }
}

/** Connects a player, and resolves after the server's `hello`. The only events decoded are the updates that `onParty` is given. */
export async function connectSocketIo(url, { transport = 'websocket', onParty, token = nanoid() } = {}) {
  let ackId = 0;
  const open = transport === 'polling' ? openLongPolling : openWebSocket;
  const link = new Link(open, `${url}/socket.io/?EIO=4&transport=${transport}`, (data) => {
    const body = () => JSON.parse(data.toString('utf8', data.indexOf('[')));
    if (data[0] === OPEN) link.send(`40${JSON.stringify({ token })}`);
    else if (data[0] === PING) link.send('3');
    else if (data[0] !== MESSAGE) return;
    else if (data[1] === ACK) link.answer(body()[0]);
    else if (data[1] === REFUSED) link.fail(new Error(JSON.parse(data.toString('utf8', 2)).message));
    else if (data[1] === EVENT) {
      const event = data.toString('latin1', 4, 9);
      if (event === 'maze.' || event === 'walk.') link.recordFrame();
      else if (event === 'hello') link.answer();
      else if (event === 'party') onParty?.(body()[1]);
    }
  });
  await link.next();

  /** Resolves to the command's answer. */
  function ask(...command) {
    link.send(`42${ackId++}${JSON.stringify(command)}`);
    return link.next();
  }

  /** Resolves to the command's view, and throws its error. */
  async function send(name, payload) {
    const { ok, view, error } = await ask(name, payload);
    if (!ok) throw new Error(`${name}: ${error.message}`);
    return view;
  }

  return { link, ask, send };
}
