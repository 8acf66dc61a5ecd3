const FINAL_TEXT_FRAME = 0x81;
const ENGINE_MESSAGE = '4';
const MASKED = 0x80;
const MASKED_HEADER_LENGTH = 6;
const MAX_SHORT_LENGTH = 125;

const unmasked = Buffer.alloc(MAX_SHORT_LENGTH);

/** A socket.io packet, encoded once for any number of connections. */
export class Packet {
  /** As socket.io hands it to engine.io. */
  readonly text: string;
  #frame: string | undefined;

  private constructor(text: string) {
    this.text = text;
  }

  static event(name: string, body: object): Packet {
    return new Packet(`2["${name}",${JSON.stringify(body)}]`);
  }

  static acknowledgement(id: string, answer: object): Packet {
    return new Packet(`3${id}[${JSON.stringify(answer)}]`);
  }

  /**
   * As an engine.io message in a WebSocket frame, with one character for each byte. A `Buffer` would be cut from a pool
   * that outlives it, and the retained pools cause full garbage collections.
   */
  get frame(): string {
    this.#frame ??= encodeMessageFrame(this.text);
    return this.#frame;
  }
}

/** The text, if the first `size` bytes are exactly one client's frame of up to 125 ASCII characters, as every move is. */
export function decodeShortTextFrame(bytes: Buffer, size: number): string | undefined {
  const length = size - MASKED_HEADER_LENGTH;
  if (length < 0 || length > MAX_SHORT_LENGTH || bytes[0] !== FINAL_TEXT_FRAME || bytes[1] !== (MASKED | length))
    return undefined;
  let allBits = 0;
  for (let index = 0; index < length; index++) {
    const byte = (bytes[MASKED_HEADER_LENGTH + index] ?? 0) ^ (bytes[2 + (index % 4)] ?? 0);
    unmasked[index] = byte;
    allBits |= byte;
  }
  return allBits < 0x80 ? unmasked.toString('latin1', 0, length) : undefined;
}

function encodeMessageFrame(text: string): string {
  const bytes = Buffer.byteLength(text) === text.length ? text : Buffer.from(text).toString('latin1');
  return encodeFrameHeader(1 + bytes.length) + ENGINE_MESSAGE + bytes;
}

function encodeFrameHeader(length: number): string {
  if (length <= MAX_SHORT_LENGTH) return String.fromCharCode(FINAL_TEXT_FRAME, length);
  const lowBytes = String.fromCharCode((length >> 8) & 0xff, length & 0xff);
  return length < 2 ** 16
    ? String.fromCharCode(FINAL_TEXT_FRAME, 126) + lowBytes
    : String.fromCharCode(FINAL_TEXT_FRAME, 127, 0, 0, 0, 0, length >>> 24, (length >> 16) & 0xff) + lowBytes;
}
