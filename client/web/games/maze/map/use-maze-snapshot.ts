import { useEffect, useState } from 'preact/hooks';
import type { MazeSnapshot } from '../../../../../shared/games/maze/snapshot.ts';
import { client } from '../../../engine/session/connection.ts';

/** Returns the live snapshot of a maze that `useGame` subscribes to. `maze` is the code in its view. */
export function useMazeSnapshot(maze = ''): MazeSnapshot | undefined {
  const [, setSnapshot] = useState<MazeSnapshot>();
  useEffect(() => {
    setSnapshot(client.picture(maze));
    return client.on('picture', (snapshot) => snapshot.maze === maze && setSnapshot(snapshot));
  }, [maze]);
  return client.picture(maze);
}
