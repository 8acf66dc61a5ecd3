import { TEXT_REASONS } from './reasons.ts';
import { createRefusal, type Refusal } from './refusal.ts';

export type TextField = 'name' | 'description' | 'title';

export interface TextLimit {
  readonly field: TextField;
  readonly required: boolean;
  /** Maximum grapheme count: a family emoji is one. */
  readonly characters: number;
  /** Maximum UTF-8 length, since one grapheme can hold any number of combining marks. */
  readonly bytes: number;
}

export type ParsedText = { ok: true; text: string } | { ok: false; refusal: Refusal };

export const NAME: TextLimit = { field: 'name', required: true, characters: 24, bytes: 1024 };
export const DESCRIPTION: TextLimit = { field: 'description', required: false, characters: 140, bytes: 4096 };

const JOINER = String.raw`[\u200c\u200d]`;
const SELECTOR = String.raw`\p{Variation_Selector}`;
const TAG = String.raw`[\u{e0020}-\u{e007f}]`;
const INVISIBLE = String.raw`[\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}\u2800\ufff9-\ufffb]`;

const ALWAYS_REMOVED = new RegExp(`(?!${JOINER}|${SELECTOR}|${TAG})${INVISIBLE}`, 'gu');
// Joiners, selectors and tags are kept only where they shape a neighbour (emoji, Persian, the flag of Wales).
const SHAPING = new RegExp(String.raw`(\u{1f3f4}${TAG}{3,7})|${INVISIBLE}`, 'gu');
const IS_SELECTOR = new RegExp(SELECTOR, 'u');
const BEFORE_SELECTOR = /[\p{L}\p{N}\p{P}\p{S}\p{Extended_Pictographic}]$/u;
const BEFORE_JOINER = /[^\p{ASCII}\p{Script=Latin}\u200c\u200d]$/u;
/** After a script's own mark, such as a virama, a joiner selects the letter's form even at the end of a word. */
const SCRIPT_MARK = /(?!\p{Script=Inherited})\p{M}$/u;
const JOINER_WITH_SUCCESSOR = new RegExp(String.raw`^${JOINER}{1,9}[^\s\p{Default_Ignorable_Code_Point}]`, 'u');
/** Approximates a grapheme, for a browser without `Intl.Segmenter`. */
const GRAPHEME = new RegExp(String.raw`\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}]|${TAG}|${JOINER}.?)*`, 'gsu');
// Unicode's stream-safe limit on combining marks. Normalising a longer sequence takes quadratic time.
const EXCESS_MARKS = /(\p{M}{30})\p{M}+/gu;
const VISIBLE = /[\p{L}\p{N}\p{P}\p{S}]|\p{Extended_Pictographic}/u;

/** Returns `input` as one line, trimmed, in NFC and without invisible characters. */
export function cleanText(input: string): string {
  const text = removeInvisibleCharacters(input).replace(EXCESS_MARKS, '$1').normalize('NFC');
  // Removing one character can leave a joiner or selector with nothing to shape.
  return text === input ? text : cleanText(text);
}

export function parseText(input: string, limit: TextLimit): ParsedText {
  const { field, characters: max } = limit;
  const rejectLength = (): ParsedText => ({
    ok: false,
    refusal: createRefusal(TEXT_REASONS, 'text_too_long', { field, max }),
  });
  const visibleText = removeInvisibleCharacters(input);
  if (countBytes(visibleText) > limit.bytes) return rejectLength();
  const text = cleanText(visibleText);
  if (limit.required && !VISIBLE.test(text))
    return { ok: false, refusal: createRefusal(TEXT_REASONS, 'text_empty', { field }) };
  return countBytes(text) > limit.bytes || hasMoreCharacters(text, max) ? rejectLength() : { ok: true, text };
}

function removeInvisibleCharacters(input: string): string {
  return input
    .replace(/\p{White_Space}/gu, ' ')
    .replace(ALWAYS_REMOVED, '')
    .replace(SHAPING, (match, flag, index, text) => (flag || shapesNeighbour(match, index, text) ? match : ''))
    .replace(/ {2,}/g, ' ')
    .trim();
}

/** Whether the selector or joiner at `index` has a neighbour to shape. Safari 15 has no lookbehind. */
function shapesNeighbour(character: string, index: number, text: string): boolean {
  const before = text.slice(Math.max(0, index - 2), index);
  if (IS_SELECTOR.test(character)) return BEFORE_SELECTOR.test(before);
  const hasSuccessor = JOINER_WITH_SUCCESSOR.test(text.slice(index, index + 11));
  return SCRIPT_MARK.test(before) || (BEFORE_JOINER.test(before) && hasSuccessor);
}

export function* splitGraphemes(text: string): Generator<string> {
  if ('Segmenter' in Intl) for (const { segment } of new Intl.Segmenter().segment(text)) yield segment;
  else yield* text.match(GRAPHEME) ?? [];
}

function countBytes(text: string): number {
  return new TextEncoder().encode(text).length;
}

function hasMoreCharacters(text: string, maxCount: number): boolean {
  if (text.length <= maxCount) return false;
  let count = 0;
  for (const _ of splitGraphemes(text)) if (++count > maxCount) return true;
  return false;
}
