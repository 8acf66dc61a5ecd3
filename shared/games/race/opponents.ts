/** The built-in bots, weakest first. Separate from bots.ts, so that a page can list them without bundling their strategies. */
export const BOT_IDS = ['forgetful', 'careful', 'knuth'] as const;
export type BotId = (typeof BOT_IDS)[number];

export function getBotPlayerId(id: BotId): string {
  return `bot-${id}`;
}

export const BOT_NAMES: Record<BotId, string> = { forgetful: 'Goldfish', careful: 'Owl', knuth: 'Knuth' };
