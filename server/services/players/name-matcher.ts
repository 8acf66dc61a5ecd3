import { cleanText } from '../../../shared/engine/text.ts';
import type { NameMatcher } from '../../engine/registry/stored-games.ts';
import { OperatorError } from '../../engine/runtime/operator-error.ts';

/** `query` is a player's id, or a name in any case, padding or Unicode styling. */
export function createNameMatcher(query: string): NameMatcher {
  const folded = foldCase(cleanText(query));
  if (!folded) throw new OperatorError('That name has nothing visible in it: give a name or a player’s id.');
  return (playerId, name) => !!name && (playerId === query.trim() || foldCase(name) === folded);
}

/** Upper case first, so that ß matches SS and ς matches σ. */
function foldCase(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toUpperCase()
    .toLowerCase();
}
