/** People and programs are matched and ranked apart. */
export const LEAGUES = ['people', 'bots'] as const;
export type League = (typeof LEAGUES)[number];

export function getLeague({ bot }: { bot: boolean }): League {
  return bot ? 'bots' : 'people';
}
