// The only file that uses internals of socket.io and Node's streams, for their two most expensive paths: parsing an
// ordinary command and writing to a WebSocket. Its tests fail if those internals change.
import type { EventEmitter } from 'node:events';
import { writeSync } from 'node:fs';
import { type SocketConstructorOpts, Socket as Stream } from 'node:net';
import type { Socket } from 'socket.io';
import { decodeShortTextFrame, Packet } from '../broadcast/packet.ts';
import { MAX_BACKLOG_BYTES } from '../limits/limits.ts';
import type { Bucket } from '../limits/token-bucket.ts';

/** engine.io's connection, over WebSocket or long polling. */
export type EngineSocket = Socket['conn'];

export type Acknowledge = (answer: object) => void;
export type CommandHandler = (name: unknown, payload: unknown, acknowledge: Acknowledge | undefined) => void;

interface Handle {
  fd: number;
  bytesRead: number;
  /** Called after each read, and at the end of the stream or an error. */
  onread(): void;
  useUserBuffer?(buffer: Buffer): void;
}

interface WriteState {
  length: number;
  destroyed: boolean;
}

type OpenStream = Stream & { _handle: Handle | null; _writableState: WriteState };

interface WebSocket extends EventEmitter {
  _socket: OpenStream;
  _receiver?: { _state?: number; _bufferedBytes?: number; _fragmented?: number };
  isPaused: boolean;
  pause(): void;
  resume(): void;
}

interface Engine {
  id: string;
  writeBuffer: { data?: { length: number } }[];
  transport: { socket?: WebSocket };
  sendPacket(type: string): void;
}

/** An engine.io message that holds a socket.io event with an acknowledgement's id, in the default namespace. */
const COMMAND = /^42(\d{1,15})\["/;

/** The overhead charged for each message, since even an empty one costs CPU time. */
export const MESSAGE_BYTES = 50;

/** The read buffer shared by all WebSockets. Node would otherwise allocate 64 kB for each read. */
const readBuffer = Buffer.alloc(2 ** 16);

/** The byte-level input and output of one connection. */
export class Wire {
  /** The number of heartbeat checks since the last received packet. */
  silentChecks = 0;
  /** About how many bytes have been sent. */
  sentBytes = 0;
  readonly #engineSocket: EngineSocket;
  readonly #engine: Engine;
  /** Set once engine.io holds nothing that a write straight to the stream would overtake. */
  #stream: OpenStream | undefined;
  /** The stream's write state, if its descriptor can be written to directly. Caching it saves several cache misses. */
  #writeState: WriteState | undefined;
  #descriptor = -1;
  #deferred: Packet | undefined;
  #unansweredCount = 0;
  #counted: { buffer: unknown; packets: number; bytes: number } | undefined;
  readonly #byteBucket: Bucket;
  #onCommand: CommandHandler | undefined;
  /** Whether the libraries have no buffered input, so that the next read starts a message and is next in order. */
  #canParseDirectly = false;

  /** All input is charged to `byteBucket`, including WebSocket pings and pongs. */
  constructor(engineSocket: EngineSocket, byteBucket: Bucket) {
    this.#engineSocket = engineSocket;
    this.#engine = engineSocket as unknown as Engine;
    this.#byteBucket = byteBucket;
    engineSocket
      .on('packet', ({ data }) => this.#receiveThroughLibrary(data?.length ?? 0))
      .on('upgrade', () => this.#interceptReads());
    engineSocket.on('packetCreate', ({ data }) => {
      this.sentBytes += data?.length ?? 0;
    });
    this.#interceptReads();
  }

  /** The `sid` of its long-polling requests. */
  get id(): string {
    return this.#engine.id;
  }

  get awaitsAnswer(): boolean {
    return this.#unansweredCount > 0;
  }

  /** How many bytes are waiting for the client to read them, beyond what the kernel holds. */
  get backlog(): number {
    const { transport, writeBuffer } = this.#engine;
    const streamed = transport.socket?._socket.writableLength ?? 0;
    if (writeBuffer.length === 0) return streamed;
    // engine.io only adds to a buffer until it starts another, so each packet is counted once.
    if (this.#counted?.buffer !== writeBuffer) this.#counted = { buffer: writeBuffer, packets: 0, bytes: 0 };
    const counted = this.#counted;
    while (counted.packets < writeBuffer.length) counted.bytes += writeBuffer[counted.packets++]?.data?.length ?? 0;
    return streamed + counted.bytes;
  }

  listen(socket: Socket, onCommand: CommandHandler): void {
    this.#onCommand = onCommand;
    socket.onAny((name: unknown, ...rest: unknown[]) => {
      if (typeof rest.at(-1) !== 'function') return onCommand(name, rest[0], undefined);
      const acknowledge = rest.pop() as Acknowledge;
      this.#unansweredCount++;
      onCommand(name, rest[0], (answer) => {
        this.#unansweredCount--;
        this.flush();
        acknowledge(answer);
        this.#dropIfBacklogged();
      });
    });
  }

  /** Keeps a packet until the next `send`, answer or `flush`, so that the two may share one write. */
  defer(packet: Packet): void {
    this.flush();
    this.#deferred = packet;
  }

  flush(): void {
    const packet = this.#deferred;
    this.#deferred = undefined;
    if (packet) this.send(packet);
  }

  send(packet: Packet): void {
    const deferred = this.#deferred;
    this.#deferred = undefined;
    const stream = this.#stream ?? this.#getDrainedStream();
    if (!stream) {
      if (deferred) this.#engineSocket.write(deferred.text);
      this.#engineSocket.write(packet.text);
      this.#dropIfBacklogged();
      return;
    }
    const frame = deferred ? deferred.frame + packet.frame : packet.frame;
    this.sentBytes += frame.length;
    // A closed stream's descriptor may have been reused.
    const isIdle = this.#writeState?.length === 0 && !this.#writeState.destroyed;
    const written = isIdle ? tryWriteSync(this.#descriptor, frame) : 0;
    if (written === frame.length) return;
    if (stream.writable) stream.write(frame.slice(written), 'latin1');
    this.#dropIfBacklogged();
  }

  /** Sends one of engine.io's own packets. Every client answers `ping`, and `noop` only ends a long poll. */
  sendControl(type: 'ping' | 'noop'): void {
    this.#engine.sendPacket(type);
  }

  /** Pauses reading a WebSocket for `ms`, unless it is already paused. */
  pause(ms: number): void {
    const websocket = this.#engine.transport.socket;
    if (!websocket || websocket.isPaused) return;
    websocket.pause();
    this.#canParseDirectly = false;
    setTimeout(() => websocket.resume(), ms).unref();
  }

  /** Closes the connection and discards its unsent output. The client reconnects. */
  drop(): void {
    this.#engine.transport.socket?._socket.destroy();
    this.#engineSocket.close(true);
  }

  /** A resync after reconnecting costs less than the backlog. */
  #dropIfBacklogged(): void {
    if (this.backlog > MAX_BACKLOG_BYTES) this.drop();
  }

  #receive(length: number): void {
    this.silentChecks = 0;
    const waitMs = chargeMessage(this.#byteBucket, length);
    if (waitMs > 0) this.pause(waitMs);
  }

  /** The libraries answer some packets themselves, so a backlog can grow with nothing sent from here. */
  #receiveThroughLibrary(length: number): void {
    this.#receive(length);
    this.#dropIfBacklogged();
  }

  /** Long polling has no stream. */
  #getDrainedStream(): OpenStream | undefined {
    const { transport, writeBuffer } = this.#engine;
    if (writeBuffer.length === 0) this.#stream = transport.socket?._socket;
    this.#descriptor = (isPlainSocket(this.#stream) ? this.#stream._handle?.fd : undefined) ?? -1;
    // Windows exposes no descriptor.
    if (this.#descriptor >= 0) this.#writeState = this.#stream?._writableState;
    return this.#stream;
  }

  #interceptReads(): void {
    const websocket = this.#engine.transport.socket;
    if (!websocket) return;
    const count = ({ length }: Buffer): void => this.#receiveThroughLibrary(length);
    const handle = useSharedReadBuffer(websocket.on('ping', count).on('pong', count)._socket);
    if (!handle) return;
    const defaultOnread = handle.onread;
    let { bytesRead } = handle;
    handle.onread = () => {
      const length = handle.bytesRead - bytesRead;
      bytesRead += length;
      this.#canParseDirectly ||= isReceiverIdle(websocket);
      const message = this.#canParseDirectly ? decodeShortTextFrame(readBuffer, length) : undefined;
      if (message !== undefined && this.#dispatchDirectly(message)) return;
      this.#canParseDirectly = false;
      defaultOnread.call(handle);
    };
  }

  #dispatchDirectly(message: string): boolean {
    const id = COMMAND.exec(message)?.[1];
    const command = id && this.#onCommand && tryParseJson(message.slice(2 + id.length));
    if (!command) return false;
    this.#receive(message.length - 1);
    this.#unansweredCount++;
    this.#onCommand?.(command[0], command[1], (answer) => {
      this.#unansweredCount--;
      this.send(Packet.acknowledgement(id, answer));
    });
    return true;
  }
}

/** Charges a message of `length` bytes, and returns the milliseconds for which its connection must not be read. */
export function chargeMessage(byteBucket: Bucket, length: number): number {
  const now = performance.now();
  byteBucket.spend(now, length + MESSAGE_BYTES);
  return byteBucket.getWaitMs(now);
}

function isReceiverIdle({ _receiver, _socket, isPaused }: WebSocket): boolean {
  const isBetweenFrames = _receiver?._state === 0 && _receiver._bufferedBytes === 0 && _receiver._fragmented === 0;
  // Node buffers some input even while a stream is paused.
  return isBetweenFrames && !isPaused && _socket.readableLength === 0;
}

/** The bytes on the descriptor of a TLS socket, or of any other kind, are not those of its stream. */
function isPlainSocket(stream: OpenStream | undefined): stream is OpenStream {
  return stream?.constructor === Stream;
}

/** Node offers the `onread` option only on client sockets. Returns the symbols under which such a socket stores it. */
function findOnreadKeys(): (symbol | undefined)[] {
  const onread = { buffer: readBuffer, callback: () => true };
  const sample = new Stream({ onread } as SocketConstructorOpts);
  const keys = Object.getOwnPropertySymbols(sample);
  return Object.values(onread).map((value) => keys.find((key) => Reflect.get(sample, key) === value));
}

const [BUFFER, CALLBACK] = findOnreadKeys();

/**
 * Makes `stream` read into `readBuffer`, and returns its handle. Over TLS, or if Node's internals differ, it returns
 * undefined and all input goes through the libraries.
 */
function useSharedReadBuffer(stream: OpenStream): Handle | undefined {
  const handle = stream._handle;
  if (!BUFFER || !CALLBACK || !isPlainSocket(stream) || !handle?.useUserBuffer) return undefined;
  const copy = (length: number): boolean => stream.push(Buffer.copyBytesFrom(readBuffer, 0, length));
  Object.assign(stream, { [BUFFER]: readBuffer, [CALLBACK]: copy });
  handle.useUserBuffer(readBuffer);
  return handle;
}

/** On any error, the caller writes through the stream, which reports it. */
function tryWriteSync(descriptor: number, frame: string): number {
  try {
    return writeSync(descriptor, frame, null, 'latin1');
  } catch {
    return 0;
  }
}

/** Invalid JSON is left for socket.io to reject. */
function tryParseJson(json: string): unknown[] | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
