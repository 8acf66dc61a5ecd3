import { useEffect, useReducer } from 'preact/hooks';
import { playerStorage } from '../../../engine/session/identity.ts';
import type { Mark, Marks } from '../map/model.ts';

const MAX_STORED_MAZES = 8;

/** Most recently changed first. */
type StoredMarks = [maze: string, marks: Marks][];

/** Returns the player's marks in `maze`, and a setter. Storage is the only copy, so that all tabs share the marks. */
export function useMarks(maze: string): [Marks, (position: number, mark: Mark | undefined) => void] {
  const [, rerender] = useReducer<number, unknown>((version) => version + 1, 0);
  useEffect(() => {
    addEventListener('storage', rerender);
    return () => removeEventListener('storage', rerender);
  }, []);
  const readMarks = (): Marks => readStoredMarks().find(([code]) => code === maze)?.[1] ?? {};

  function setMark(position: number, mark: Mark | undefined): void {
    const otherMazes = readStoredMarks().filter(([code]) => code !== maze);
    const entries = [[maze, { ...readMarks(), [position]: mark }], ...otherMazes];
    playerStorage.set('marks', JSON.stringify(entries.slice(0, MAX_STORED_MAZES)));
    rerender(undefined);
  }

  return [readMarks(), setMark];
}

function readStoredMarks(): StoredMarks {
  try {
    return (JSON.parse(playerStorage.get('marks') ?? '[]') as StoredMarks).filter(Array.isArray);
  } catch {
    return [];
  }
}
