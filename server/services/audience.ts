import type { Game } from '../engine/registry/game.ts';
import type { Database } from '../engine/transactions/database.ts';
import type { Audience, Host } from './hosting.ts';

export function requireAudience(audience: Audience, playerId: string): void {
  const refusal = audience(playerId);
  if (refusal) throw refusal;
}

/**
 * Returns `game` with its hosted games limited to their audience, in `NAME.look`, subscriptions and routes. Other
 * commands need no check: a hosted game refuses them from non-members, and a refusal's view comes from `NAME.look`.
 */
export function restrictToAudience<Restricted extends Game>(
  game: Restricted,
  host: Host,
  serverDb: Database,
): Restricted {
  async function authorize(db: Database, code: string, playerId: string): Promise<void> {
    const audience = await host(code)?.readAudience(db, playerId);
    if (audience) requireAudience(audience, playerId);
  }

  const { name, workers, topic: createTopic, routes } = game;
  const lookCommand = `${name}.look`;
  const restrictions: Pick<Game, 'workers' | 'topic' | 'routes'> = {
    workers: {
      ...workers,
      async [lookCommand](caller, payload: Record<string, string>) {
        await authorize(caller.db, payload[name] ?? '', caller.playerId);
        return workers[lookCommand]?.(caller, payload as never);
      },
    },

    topic:
      createTopic &&
      ((code) => {
        const topic = createTopic(code);
        const hosting = host(code);
        if (!hosting) return topic;
        return {
          ...topic,
          async load() {
            const projection = await topic.load();
            const audience = await hosting.readAudience(serverDb);
            return projection && Object.assign(projection, { isVisibleTo: (playerId: string) => !audience(playerId) });
          },
        };
      }),

    routes: routes?.map((route) => ({
      ...route,
      async answer(call) {
        await authorize(call.db, call.code, call.playerId);
        return route.answer(call);
      },
    })),
  };
  return { ...game, ...restrictions };
}
