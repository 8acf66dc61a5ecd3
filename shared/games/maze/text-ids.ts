// Stable identifiers of the built-in texts, by which a page finds their translations.
import { CLASSIC } from './classic.ts';
import { INTRODUCTIONS, ROOM_TEXTS, TITLES } from './texts.ts';

function numberTexts(prefix: string, texts: readonly string[]): [id: string, text: string][] {
  return texts.map((text, index) => [`${prefix}_${index + 1}`, text]);
}

/** The English text of each identifier, such as `title_3`, `intro_easy`, `trap_12` or `classic_7`. */
export const MAZE_TEXTS: Record<string, string> = Object.fromEntries([
  ...numberTexts('title', TITLES),
  ...Object.entries(INTRODUCTIONS).map(([difficulty, text]) => [`intro_${difficulty}`, text]),
  ...Object.entries(ROOM_TEXTS).flatMap(([kind, texts]) => numberTexts(kind, texts)),
  ['classic_title', CLASSIC.title],
  ['classic_intro', CLASSIC.description],
  ...numberTexts(
    'classic',
    CLASSIC.rooms.map(({ description }) => description),
  ),
]);

const IDS_BY_TEXT = new Map(Object.entries(MAZE_TEXTS).map(([id, text]) => [text, id]));

/** Returns undefined if `text` is not built in. */
export function getTextId(text: string): string | undefined {
  return IDS_BY_TEXT.get(text);
}
