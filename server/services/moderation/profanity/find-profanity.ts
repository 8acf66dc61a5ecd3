import QuickLRU from 'quick-lru';
import { findEnglishProfanity } from './english.ts';
import { findListedProfanity } from './word-lists.ts';

/** A player sends the same name with every life. */
const resultCache = new QuickLRU<string, string | undefined>({ maxSize: 20_000 });

/** Returns the first profane word or phrase of `input`. A word that may be a name or an ordinary word is accepted. */
export function findProfanity(input: string): string | undefined {
  if (!resultCache.has(input)) {
    const text = separateWords(input);
    resultCache.set(input, findEnglishProfanity(text) ?? findListedProfanity(text));
  }
  return resultCache.get(input);
}

/** Normalises styled letters, splits camelCase and snake_case, and joins a word that is s p e l l e d out. */
function separateWords(input: string): string {
  return input
    .normalize('NFKC')
    .replace(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})|_/gu, ' ')
    .replace(/(?<![\p{L}\p{N}’'])(?:\p{L}[ .*-]){3,}\p{L}(?!\p{L})/gu, (letters) => letters.replace(/\P{L}/gu, ''));
}
