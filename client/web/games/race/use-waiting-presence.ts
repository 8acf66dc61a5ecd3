import { useEffect } from 'preact/hooks';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { client } from '../../engine/session/connection.ts';
import { setRacePending } from './pending-races.ts';
import { findOwnPlayer } from './players.ts';

/** Long enough to find an opponent in another tab of the same window. */
const HIDDEN_TIMEOUT_MS = 20_000;

/**
 * While the player waits in `view`, unsubscribes whenever the page stays hidden, so that no race starts against a locked
 * phone. Unless it is a quick match, it also marks the race as pending, so that other pages show its banner.
 */
export function useWaitingPresence(view: RaceView | undefined): void {
  const race = view?.phase === 'waiting' && findOwnPlayer(view) ? view.race : undefined;
  useEffect(() => {
    if (!race) return;
    if (view?.origin !== 'quick') setRacePending(race, true);
    let isAway = false;
    const setAway = (value: boolean): void => {
      if (value === isAway) return;
      isAway = value;
      client.send(isAway ? 'unsubscribe' : 'race.look', { race }).catch(() => location.reload());
    };
    let timer: ReturnType<typeof setTimeout>;
    function handleVisibilityChange(): void {
      clearTimeout(timer);
      if (document.hidden) timer = setTimeout(() => setAway(true), HIDDEN_TIMEOUT_MS);
      else setAway(false);
    }
    handleVisibilityChange();
    document.addEventListener('visibilitychange', handleVisibilityChange);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', handleVisibilityChange);
      // An opponent may have arrived just as the page was hidden.
      setAway(false);
    };
  }, [race]);
}
