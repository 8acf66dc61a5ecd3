import { useEffect, useState } from 'preact/hooks';
import type { Refusal } from '../../../../shared/engine/refusal.ts';
import type { PuzzleView } from '../../../../shared/games/race/protocol.ts';
import { client } from '../../engine/session/connection.ts';

const REFRESH_MS = 10_000;

/** A result reaches the board a moment after its game ends. */
const RESULT_RETRY_MS = 300;

/** The board of a day's code, or of today's. It is not pushed, so it is polled. */
export function usePuzzle(date?: string, awaitsResult = false): { puzzle?: PuzzleView; refusal?: Refusal } {
  const [state, setState] = useState<{ puzzle?: PuzzleView; refusal?: Refusal }>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let isUnmounted = false;
    async function fetchPuzzle(attemptCount: number): Promise<void> {
      let delayMs = REFRESH_MS;
      try {
        const puzzle = attemptCount === 0 || !document.hidden ? await client.send('puzzle.look', { date }) : undefined;
        if (isUnmounted) return;
        if (puzzle) setState({ puzzle });
        if (puzzle?.closed) return;
        if (awaitsResult && !puzzle?.you) delayMs = Math.min(delayMs, RESULT_RETRY_MS * 2 ** attemptCount);
      } catch (error) {
        if (isUnmounted) return;
        setState(({ puzzle }) => ({ puzzle, refusal: error as Refusal }));
      }
      timer = setTimeout(() => fetchPuzzle(attemptCount + 1), delayMs);
    }
    setState({});
    void fetchPuzzle(0);
    return () => {
      isUnmounted = true;
      clearTimeout(timer);
    };
  }, [date]);
  return state;
}
