// The names under which a roster's members are shown.
import { cleanText, NAME, splitGraphemes } from '../../engine/text.ts';

/** Returns a distinct name of at most `NAME.characters` for each of `fullNames`. A repeated one gets a number. */
export function listDisplayNames(fullNames: readonly string[], existingNames: readonly string[]): string[] {
  const takenNames = new Set(existingNames.map((name) => name.toLowerCase()));
  return fullNames.map((fullName) => {
    let name = shortenName(cleanText(fullName), NAME.characters);
    for (let number = 2; takenNames.has(name.toLowerCase()); number++) {
      name = `${shortenName(cleanText(fullName), NAME.characters - ` ${number}`.length)} ${number}`;
    }
    takenNames.add(name.toLowerCase());
    return name;
  });
}

/** Drops whole words from the end, and cuts a word only if it is the first. */
function shortenName(name: string, maxLength: number): string {
  const graphemes = [...splitGraphemes(name)];
  if (graphemes.length <= maxLength) return name;
  const wordEnd = graphemes.lastIndexOf(' ', maxLength);
  return graphemes.slice(0, wordEnd > 0 ? wordEnd : maxLength).join('');
}
