import type { ReadCache } from '../transactions/read-cache.ts';

/** The player id under which a `look` with `spectate` runs and subscribes. No player has it. */
export const SPECTATOR_ID = '';

/** What the feed needs in order to follow one game. */
export interface Topic {
  partition: string;
  /** The name of the event that viewers are sent. */
  event: string;
  /** Reads the game's state as of one commit. Returns undefined if the game does not exist. */
  load(): Promise<Projection | undefined>;
  /** Called when a player's last connection on this server has unsubscribed. */
  left?(playerId: string): Promise<void>;
  /** Called on one server after the game's stored `Presence` has changed. It is lost if that server crashes first. */
  presenceChanged?(): Promise<unknown>;
}

/** A game's state on this server, from one load until the next. */
export interface Projection {
  /** The last commit that it included when it was loaded. */
  readonly seq: number;
  /** The minimum interval between loads, for a game that is expensive to read or to send. */
  readonly minReloadMs?: number;
  /** The game's records, for commands from any of this server's subscribers. */
  readonly cache?: ReadCache;
  /** Whether a commit with this event triggers a load at once, despite `minReloadMs`. */
  isUrgent?(event: unknown): boolean;
  /**
   * Applies the next commit and its event, if it has one. Returns false if the state has to be loaded again, and
   * `changed` if every viewer's `snapshot` has to be checked again.
   */
  apply(seq: number, event: unknown): boolean | 'changed';
  /** Everything that a viewer may see. An object that is returned for several viewers is encoded once. */
  snapshot(playerId: string): object;
  /**
   * For a game that sends frames instead of whole views: what each viewer may see of the changes since the last call.
   * Undefined if there are none. An object that is returned for several viewers is encoded once.
   */
  changes?(): ((playerId: string) => object | undefined) | undefined;
  /** Whether this player's subscriptions are stored in the game's `Presence`. */
  tracks?(playerId: string): boolean;
  /** Viewers for whom this returns false are unsubscribed, as if the game had been deleted. */
  isVisibleTo?(playerId: string): boolean;
  /** Players whose connections are pinged at once, since something is about to start for them. */
  readonly probes?: string[];
  /** Called about every two seconds, for changes that depend only on time. */
  sweep?(isSubscribed: (playerId: string) => boolean): Promise<void> | void;
}

/** A projection that is loaded again after every commit. A viewer is sent their whole view if it has changed. */
export function createViewProjection(seq: number, buildView: (playerId: string) => object): Projection {
  return { seq, apply: () => false, snapshot: buildView };
}
