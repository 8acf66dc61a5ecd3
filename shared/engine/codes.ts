/** One game of one kind, such as the maze with the code `classic`. A connection subscribes to subjects. */
export interface Subject<Game extends string = string> {
  game: Game;
  code: string;
}

/** No vowels, so that no code spells a word, and nothing that looks like something else (0/O, 1/I/L, 5/S, 8/B, 2/Z). */
export const CODE_ALPHABET = 'CDFGHJKMNPQRTVWX34679';

/** A well-known code is a word. It has two vowels or more, which no mistyped random code is likely to have. */
const WORD = /^[a-z]*[aeiou][a-z]*[aeiou]/i;

/** Returns the stored form of `input`, ignoring case and spacing: a word in lower case, any other code in upper case. */
export function normaliseCode(input: string): string {
  const code = input.normalize('NFKC').replace(/\s/g, '');
  if (WORD.test(code.slice(0, 7))) return code.toLowerCase();
  // A hyphen within a code is spacing too. One after it leads to a part of the game.
  return code.replace(/-/g, (hyphen, index) => (index <= 5 ? '' : hyphen)).toUpperCase();
}

export function isValidCode(text: string): boolean {
  return /^[\w-]{1,48}$/.test(text);
}

/** The kind of game that a command or an event belongs to: `race` for `race.guess`. */
export function getGameName(name: string): string {
  return name.slice(0, Math.max(0, name.indexOf('.')));
}

/** A payload, view or frame names its subject in a field with the name of its kind of game. */
export function getSubject<Game extends string>(game: Game, message: object): Subject<Game> | undefined {
  const code: unknown = (message as Record<string, unknown>)[game];
  return typeof code === 'string' ? { game, code } : undefined;
}

/** Also the name of the subject's partition in the store. */
export function formatSubjectKey({ game, code }: Subject): string {
  return `${game}:${code}`;
}

export function parseSubjectKey(key: string): Subject {
  const [game = '', code = ''] = key.split(':');
  return { game, code };
}
