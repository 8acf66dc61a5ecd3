// The generator has transports of its own, since a real client costs more than the servers being measured.
// Each gives `{ send, close, bytes }`, where `bytes()` counts all that it has been sent.
import { randomBytes } from 'node:crypto';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { buffer } from 'node:stream/consumers';
import tls from 'node:tls';

const [TEXT, BINARY, CLOSE, PING, PONG] = [1, 2, 8, 9, 10];
const [FINAL, MASKED] = [0x80, 0x80];
const readBuffer = Buffer.alloc(2 ** 18);
let socketCount = 0;

/** On loopback, many source addresses let the limits per address stay on. */
function getSourceAddress({ hostname }) {
  return hostname.startsWith('127.') ? `127.0.0.${2 + (socketCount++ % 250)}` : undefined;
}

/** `onMessage` gets bytes that are overwritten once it returns. Servers here never split a message into frames. */
export function openWebSocket(address, onMessage, onClose) {
  const url = new URL(address);
  const isSecure = url.protocol === 'https:';
  let isOpen = false;
  let unfinished;

  function receive(length) {
    let bytes = readBuffer.subarray(0, length);
    if (unfinished) bytes = Buffer.concat([unfinished, bytes]);
    let at = 0;
    if (!isOpen && bytes.includes('\r\n\r\n')) {
      isOpen = bytes.toString('latin1', 9, 12) === '101';
      if (!isOpen) return socket.destroy(new Error(`The server refused a WebSocket: ${bytes.subarray(9, 40)}`));
      at = bytes.indexOf('\r\n\r\n') + 4;
    }
    for (let frame = isOpen && parseFrame(bytes, at); frame; frame = parseFrame(bytes, at)) {
      at = frame.end;
      if (frame.opcode === PING) write(PONG, frame.payload);
      else if (frame.opcode === CLOSE) socket.destroy();
      else onMessage(frame.payload);
    }
    unfinished = at < bytes.length ? Buffer.from(bytes.subarray(at)) : undefined;
  }

  /** A mask of zeros leaves the payload as it is. */
  function write(opcode, payload) {
    const { length } = payload;
    const size = length < 126 ? [MASKED | length] : [MASKED | 126, length >> 8, length & 0xff];
    socket.write(Buffer.concat([Buffer.of(FINAL | opcode, ...size, 0, 0, 0, 0), payload]));
  }

  const socket = (isSecure ? tls : net)
    .connect({
      host: url.hostname.replace(/^\[|\]$/g, ''),
      port: Number(url.port || (isSecure ? 443 : 80)),
      servername: net.isIP(url.hostname) ? undefined : url.hostname,
      localAddress: getSourceAddress(url),
      onread: { buffer: readBuffer, callback: (length) => void receive(length) },
    })
    .setNoDelay()
    .on('error', onClose)
    .on('close', () => onClose(new Error('The server closed a connection.')));
  socket.write(
    `GET ${url.pathname}${url.search} HTTP/1.1\r\nHost: ${url.host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
      `Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${randomBytes(16).toString('base64')}\r\n\r\n`,
  );
  return {
    send: (data) => write(typeof data === 'string' ? TEXT : BINARY, Buffer.from(data)),
    close: () => socket.destroy(),
    bytes: () => socket.bytesRead,
  };
}

/** Undefined until the whole frame is there. */
function parseFrame(bytes, at) {
  const short = bytes[at + 1];
  const start = at + (short < 126 ? 2 : short === 126 ? 4 : 10);
  if (start > bytes.length) return undefined;
  const end = start + (short < 126 ? short : short === 126 ? bytes.readUInt16BE(at + 2) : bytes.readUInt32BE(at + 6));
  return end > bytes.length ? undefined : { opcode: bytes[at] & 0x0f, payload: bytes.subarray(start, end), end };
}

/** One browser's HTTP connections to a server. `request` gives the body of a response that must be a 200. */
export function createHttpClient(address) {
  const url = new URL(address);
  const protocol = url.protocol === 'https:' ? https : http;
  const agent = new protocol.Agent({ keepAlive: true, localAddress: getSourceAddress(url) });
  async function request(target, body, headers) {
    const response = await new Promise((resolve, reject) => {
      const options = { agent, headers, method: body === undefined ? 'GET' : 'POST' };
      protocol.request(target, options, resolve).on('error', reject).end(body);
    });
    const received = await buffer(response);
    if (response.statusCode !== 200) throw new Error(`${target}: ${response.statusCode} ${received}`);
    return received;
  }
  return { request, close: () => agent.destroy() };
}

/** engine.io's long polling. */
export function openLongPolling(address, onMessage, onClose) {
  const client = createHttpClient(address);
  let target = address;
  let bytes = 0;
  let posting = Promise.resolve();
  let isClosed = false;

  async function poll() {
    while (!isClosed) {
      const body = await client.request(target);
      if (target === address) target += `&sid=${JSON.parse(body.subarray(1)).sid}`;
      bytes += body.length;
      for (const packet of String(body).split('\x1e')) onMessage(Buffer.from(packet));
    }
  }

  poll().catch(onClose);
  return {
    send(text) {
      posting = posting.then(() => client.request(target, text)).catch(onClose);
    },
    close() {
      isClosed = true;
      client.close();
    },
    bytes: () => bytes,
  };
}
