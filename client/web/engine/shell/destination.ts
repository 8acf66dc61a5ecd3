import { normaliseCode } from '../../../../shared/engine/codes.ts';
import type { GamePages } from './games.ts';

/** Returns the path for a typed code or a pasted link. A private link keeps its player fragment. */
export function resolveDestination(input: string, games: readonly GamePages[]): string | undefined {
  const sections = games.flatMap(({ routes }) =>
    Object.keys(routes).flatMap((path) => /^(\w+)\/\*$/.exec(path)?.[1] ?? []),
  );
  const link = new RegExp(`.*/((${sections.join('|')})/[\\w-]+)`, 'i').exec(input)?.[1];
  const player = /#player=[\w-]+/.exec(input)?.[0];
  if (player) return (link ?? './') + player;
  if (link) return link;
  const code = normaliseCode(input);
  if (!/^[\w-]+$/.test(code)) return undefined;
  const prefix = listCodePrefixes(games).find((candidate) => code.startsWith(candidate));
  return games.map((game) => game.getAliasPath?.(code)).find(Boolean) ?? (prefix && `${prefix.toLowerCase()}/${code}`);
}

export function listCodePrefixes(games: readonly GamePages[]): string[] {
  return games.flatMap(({ codePrefix }) => codePrefix ?? []);
}
