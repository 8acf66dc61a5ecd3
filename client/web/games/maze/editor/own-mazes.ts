import { createObservable } from '../../../engine/session/observable.ts';

export interface OwnMaze {
  maze: string;
  title: string;
}

/** The mazes that this player has published, the newest first. It is filled from the player's record. */
export const ownMazes = createObservable<OwnMaze[]>([]);

/** False if the server has publishing turned off. It is set from the player's record. */
export const canPublish = createObservable(true);
