import { nanoid } from 'nanoid';

/** One server's channel names. Channels are shared by all of a Redis's databases, so each name includes the database. */
export class Channels {
  /** Every server with a subscription also subscribes to this channel. It carries no messages and only counts servers. */
  readonly servers: string;
  /** Only this server subscribes to it, which shows whether the count includes this server. */
  readonly own: string;
  readonly #prefix: string;

  constructor(database: number) {
    this.#prefix = `mazemind:${database}:`;
    this.servers = `${this.#prefix}#servers`;
    this.own = `${this.servers}:${nanoid()}`;
  }

  getName(partition: string): string {
    return this.#prefix + partition;
  }

  getPartition(channel: string): string {
    return channel.slice(this.#prefix.length);
  }
}

/** A message has one line per commit. A malformed message counts as missed, and the feed then reloads. */
export function parseEvents(message: string): { seq: number; event: unknown }[] {
  try {
    return message.split('\n').map((line) => {
      const space = line.indexOf(' ');
      const json = line.slice(space + 1);
      return { seq: Number(line.slice(0, space)), event: json === '' ? undefined : JSON.parse(json) };
    });
  } catch {
    return [];
  }
}
