import { useEffect, useState } from 'preact/hooks';
import { formatSubjectKey, getSubject } from '../../../../shared/engine/codes.ts';
import type { GameName } from '../../../../shared/engine/commands.ts';
import type { Refusal } from '../../../../shared/engine/refusal.ts';
import type { GameViews } from '../../../engine/adapter.ts';
import { client } from './connection.ts';

/** Delay before unsubscribing, so that the next page can reuse the subscription. */
const UNSUBSCRIBE_DELAY_MS = 500;
const ALIAS_CHECK_MS = 1000;

/** The number of mounted components, by subject key. */
const referenceCounts = new Map<string, number>();

interface LookOptions {
  /** Requests the spectator's view even for a seated player, and does not count as their presence. */
  spectate?: boolean;
}

export interface GameSubscription<Game extends GameName> {
  view?: GameViews[Game];
  /** Why there is no view: a wrong code, or a game that has been deleted. */
  refusal?: Refusal;
}

/** Subscribes to a game while the component is mounted. An alias such as `daily` is resolved again when it changes. */
export function useGame<Game extends GameName>(
  game: Game,
  code: string,
  options?: LookOptions,
): GameSubscription<Game> {
  const [subscription, setSubscription] = useState<GameSubscription<Game> & { code?: string }>({});

  useEffect(() => {
    let resolvedCode = code;
    let release = retain(game, code);
    let isUnmounted = false;
    let hadView = false;
    let timer: ReturnType<typeof setTimeout>;

    async function subscribe(): Promise<void> {
      try {
        const view = await fetchView(game, code, options);
        const releasePrevious = release;
        resolvedCode = getSubject(game, view)?.code ?? code;
        release = retain(game, resolvedCode);
        if (isUnmounted) return release();
        releasePrevious();
        hadView = true;
        setSubscription({ code, view });
        if (client.resolve(game, code) !== code) followAlias();
      } catch (error) {
        const refusal = error as Refusal;
        if (isUnmounted) return;
        if (hadView && refusal.code === 'not_found')
          Object.assign(refusal, { reason: 'game_deleted', parameters: { game } });
        setSubscription({ code, refusal });
        if (refusal.retryAfterMs) timer = setTimeout(subscribe, refusal.retryAfterMs);
      }
    }

    function followAlias(): void {
      timer = setTimeout(
        () => (client.resolve(game, code) > resolvedCode ? subscribe() : followAlias()),
        ALIAS_CHECK_MS,
      );
    }

    const listeners = [
      client.on(
        'view',
        (view) => view === client.view(game, resolvedCode) && setSubscription({ code, view: view as never }),
      ),
      client.on('unsubscribed', (event) => {
        if (event.game === game && event.code === resolvedCode) void subscribe();
      }),
    ];
    void subscribe();
    return () => {
      isUnmounted = true;
      clearTimeout(timer);
      for (const removeListener of listeners) removeListener();
      release();
    };
  }, [game, code]);

  return subscription.code === code ? subscription : { view: client.view(game, code) as GameViews[Game] | undefined };
}

function fetchView<Game extends GameName>(game: Game, code: string, options?: LookOptions): Promise<GameViews[Game]> {
  return client.send(`${game as GameName}.look`, { [game]: code, ...options } as never) as Promise<GameViews[Game]>;
}

/** Increments the game's reference count. The returned function decrements it, and unsubscribes at zero. */
function retain(game: GameName, code: string): () => void {
  const key = formatSubjectKey({ game, code });
  const addReferences = (delta: number): number =>
    referenceCounts.set(key, (referenceCounts.get(key) ?? 0) + delta).get(key) ?? 0;
  addReferences(1);
  return () =>
    setTimeout(() => {
      if (addReferences(-1) === 0 && client.view(game, code)) void client.send('unsubscribe', { [game]: code });
    }, UNSUBSCRIBE_DELAY_MS);
}
