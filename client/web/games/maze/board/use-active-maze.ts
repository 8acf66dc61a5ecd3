import { useEffect, useState } from 'preact/hooks';
import { CLASSIC_CODE, DAILY_CODE, parseDailyDate } from '../../../../../shared/games/maze/codes.ts';
import { client } from '../../../engine/session/connection.ts';
import { useGame } from '../../../engine/session/use-game.ts';

/** Long enough to read a new record, and for a lone player to think. */
const IDLE_TIMEOUT_MS = 20_000;

/** Returns the code of the public maze to show. It switches when the other is active and this one is idle. */
export function useActiveMaze(initialCode: string): string {
  const [shownCode, setShownCode] = useState(initialCode);
  const [lastActiveAt] = useState<Record<string, number>>({});
  useGame('maze', CLASSIC_CODE, { spectate: true });
  useGame('maze', DAILY_CODE, { spectate: true });

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const unsubscribe = client.on('picture', (snapshot, events, isFullFrame) => {
      const code = parseDailyDate(snapshot.maze) ? DAILY_CODE : snapshot.maze;
      // A stationary player keeps the board on their maze, but does not switch it.
      const isActive = events.length > 0 || (snapshot.inside > 0 && (!isFullFrame || code === shownCode));
      if (!isActive || ![CLASSIC_CODE, DAILY_CODE].includes(code)) return;
      lastActiveAt[code] = Date.now();
      clearTimeout(timer);
      if (code !== shownCode)
        timer = setTimeout(
          () => setShownCode(code),
          Math.max(0, (lastActiveAt[shownCode] ?? 0) + IDLE_TIMEOUT_MS - Date.now()),
        );
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [shownCode]);
  return shownCode;
}
