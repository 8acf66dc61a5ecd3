// Parses the keystrokes of a guess. The text is parsed again after each key: `or` is two pegs until it becomes `ora`.
import { COLORS } from '../../../../shared/games/race/code.ts';

/** For each of `COLORS`, its name and its single-character keys in one language. The digits 1 to 6 always work. */
export type PegAlphabet = { name: string; keys: string[] }[];

export interface PegInput {
  /** A protocol letter for each peg, however many there are. */
  pegs: string;
  /** The first character that belongs to no colour. */
  invalidCharacter?: string;
  /** The text less its last peg or invalid character. */
  withoutLastToken: string;
  /** The last pegs may yet turn out to be the start of a colour's name. */
  isAmbiguous: boolean;
}

/** The best parse of a suffix of the text, as a linked list. */
interface Token {
  index: number;
  text: string;
  color?: string;
  invalidCount: number;
  next?: Token;
}

const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Chooses the tokens that leave the fewest invalid characters, and then the longest first: `gred` is `g` and `red`. */
export function parsePegInput(input: string, alphabet: PegAlphabet): PegInput {
  const characters = [...normalise(input)];
  const text = characters.join('');
  const { colorsByToken, ambiguousPrefixes } = buildLexicon(alphabet);
  const maxLength = Math.max(...[...colorsByToken.keys()].map((token) => token.length));
  const parses: (Token | undefined)[] = [];
  for (const [index, character] of [...characters.entries()].reverse()) {
    let best = parses[index + 1];
    if (WORD_CHARACTER.test(character)) {
      best = { index, text: character, invalidCount: (best?.invalidCount ?? 0) + 1, next: best };
      for (let end = index + 1; end <= Math.min(index + maxLength, characters.length); end++) {
        const token = characters.slice(index, end).join('');
        const color = colorsByToken.get(token);
        const invalidCount = parses[end]?.invalidCount ?? 0;
        if (color && invalidCount <= best.invalidCount)
          best = { index, text: token, color, invalidCount, next: parses[end] };
      }
    }
    parses[index] = best;
  }
  const tokens: Token[] = [];
  for (let token = parses[0]; token; token = token.next) tokens.push(token);
  return {
    pegs: tokens.map(({ color }) => color).join(''),
    invalidCharacter: tokens.find(({ color }) => !color)?.text,
    withoutLastToken: characters.slice(0, tokens.at(-1)?.index ?? 0).join(''),
    isAmbiguous: ambiguousPrefixes.some((prefix) => text.endsWith(prefix)),
  };
}

/** Returns input that means `pegs` in every language. */
export function formatPegInput(pegs: string): string {
  return [...pegs].map((peg) => `${COLORS.join('').indexOf(peg) + 1} `).join('');
}

/** A token is a key, a colour's name, or a prefix of a name that is not also a sequence of keys. */
function buildLexicon(alphabet: PegAlphabet): { colorsByToken: Map<string, string>; ambiguousPrefixes: string[] } {
  const entries = alphabet.map(({ name, keys }, index) => ({
    color: COLORS[index] ?? '',
    name: normalise(name),
    keys: [...keys, `${index + 1}`].map(normalise),
  }));
  const colorsByKey = new Map(entries.flatMap(({ color, keys }) => keys.map((key) => [key, color] as const)));
  const colorsByToken = new Map<string, string>();
  const ambiguousPrefixes: string[] = [];
  for (const { color, name } of entries) {
    for (let length = 2; length < name.length; length++) {
      const prefix = name.slice(0, length);
      if ([...prefix].every((character) => colorsByKey.has(character))) ambiguousPrefixes.push(prefix);
      else colorsByToken.set(prefix, color);
    }
    // The first character of a name counts too, unless it is another colour's key.
    colorsByToken.set(name.charAt(0), color).set(name, color);
  }
  return { colorsByToken: new Map([...colorsByToken, ...colorsByKey]), ambiguousPrefixes };
}

/** Removes the differences of case, accents and character width. */
function normalise(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}
