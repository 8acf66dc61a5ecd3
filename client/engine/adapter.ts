import { nanoid } from 'nanoid';
import type { CommandName, GameName, View, Views } from '../../shared/engine/commands.ts';

/** The kinds of game whose adapter makes fuller views than the wire has. Each adds itself here. */
// biome-ignore lint/suspicious/noEmptyInterface: the games fill it in
export interface CompleteViews {}

/** By kind of game, the view that the client stores and returns. */
export type ClientViews = Omit<Views, keyof CompleteViews> & CompleteViews;
export type GameViews = Pick<ClientViews, GameName>;
export type GameView = GameViews[GameName];

/** How a command names the state that it acts on, so that it is not applied twice. */
export interface Counter {
  field: string;
  read(view: View): number;
  /** Further fields to send with the command. */
  createFields?(view: View): object;
  /**
   * Whether it was this command, and not another device's, that raised the counter by one. It is asked when a resent
   * command is `stale`. A counter whose server recognises resent commands needs none.
   */
  isOwnResult?(sent: Record<string, unknown>, after: View, before: View): boolean;
}

/** What the client must know about a kind of game that is not played as those of `defineGame` are. */
export interface Adapter {
  /** The commands that have a counter. */
  counters: Partial<Record<CommandName, Counter>>;
  /** Fills in what a brief view leaves out from the one before it. */
  complete?(view: View, previous: GameView | undefined): View;
  /** The code that an alias stands for at that time. Any other code stands for itself. */
  resolveCode?(code: string, time: number): string;
}

const MOVE_ID_LENGTH = 8;

/** The counter of every move in a game of `defineGame`. The server recognises a resent move by its `moveId`. */
export const TURN: Counter = {
  field: 'turn',
  read: (view) => (view as { turn?: number }).turn as number,
  createFields: (view) => ({ epoch: (view as { epoch?: unknown }).epoch, moveId: nanoid(MOVE_ID_LENGTH) }),
};

/** The counter of a host's or an owner's changes. Anyone else's view has none, so they send 0 and are refused. */
export const REVISION: Counter = {
  field: 'revision',
  read: (view) => (view as { revision?: number }).revision ?? 0,
  createFields: () => ({ commandId: nanoid(MOVE_ID_LENGTH) }),
};
