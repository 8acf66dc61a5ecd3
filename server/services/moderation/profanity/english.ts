// Obscenity matches English profanity through most disguises. It also matches inside names such as Annalena and
// Dickinson, and matches homographs such as the German "dick", so each match is checked against its context.
import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';

/** A match of this length counts inside any word. So do the shorter `UNAMBIGUOUS_STEMS`. */
const UNAMBIGUOUS_LENGTH = 7;
const UNAMBIGUOUS_STEMS = /^(fuck|bitch|cunt|nigg[ae]|faggot|wanker)/;

/** Affixes that form an insult, attached or as the neighbouring word. */
const INSULT_PREFIX = /^(x+|big|bull|dip|dumb|fat|horse|jack|my|smart|suck(my)?|ur|your)$/;
const INSULT_SUFFIX = /^(x+|bag|boy|face|hat|head|hole|hub|lord|man|sex|show|star|s?ucker|wad|wipe)[sz]?$/;
const INFLECTION = /^(y|ed|er|ing|ty|ies)?[sz]?$/;

/** Personal names that are spelled as a profanity or a disguise of one. They count only with an insulting affix. */
const PERSONAL_NAMES = /^(abb?os?|b[iíị]ch|cummings?|cocker|dicker|fu|fuks|kike|semen|titt?y?us)$/;

/** Ordinary words of some language. They count with an insulting affix, or as the whole text unless capitalised. */
const HOMOGRAPHS =
  /^(anal|ass|bastard|chink|cock|cum|dick|dyke|fag|hooker|negro|prick|pussy|rape|retard|scat|sex|slut|tit)s?$/;

let matcher: RegExpMatcher | undefined;

/** Returns the first word of `text` that is English profanity. */
export function findEnglishProfanity(text: string): string | undefined {
  matcher ??= new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });
  for (const { startIndex, endIndex } of matcher.getAllMatches(text, true)) {
    const head = text.slice(0, startIndex);
    const tail = text.slice(endIndex + 1);
    const [, previousWord = '', prefix = ''] = /(?<!\p{L})(?:(\p{L}+) )?(\p{L}*)$/u.exec(head) ?? [];
    const [, suffix = '', nextWord = ''] = /^(\p{L}*)(?: (\p{L}+))?/u.exec(tail) ?? [];
    const stem = text.slice(startIndex, endIndex + 1);
    if (isProfane({ previousWord, prefix, stem, suffix, nextWord }, text)) return prefix + stem + suffix;
  }
  return undefined;
}

/** `prefix + stem + suffix` is the word that contains the match. */
type MatchContext = Record<'previousWord' | 'prefix' | 'stem' | 'suffix' | 'nextWord', string>;

function isProfane(context: MatchContext, text: string): boolean {
  const prefix = context.prefix.toLowerCase();
  const stem = context.stem.toLowerCase();
  const suffix = context.suffix.toLowerCase();
  const word = prefix + stem + suffix;
  // Digits and other scripts only resemble Latin letters: P155 is a player's number.
  if (!/[a-z].*[a-z]/.test(word) || stem.includes(' ')) return false;
  if (PERSONAL_NAMES.test(word) || HOMOGRAPHS.test(word)) {
    const isWholeText = word === text.toLowerCase() && !/^\p{Lu}\p{Ll}+$/u.test(text);
    return (
      INSULT_PREFIX.test(context.previousWord.toLowerCase()) ||
      INSULT_SUFFIX.test(context.nextWord.toLowerCase()) ||
      (isWholeText && HOMOGRAPHS.test(word))
    );
  }
  if (stem.length >= UNAMBIGUOUS_LENGTH || UNAMBIGUOUS_STEMS.test(stem + suffix)) return true;
  return (prefix === '' || INSULT_PREFIX.test(prefix)) && (INFLECTION.test(suffix) || INSULT_SUFFIX.test(suffix));
}
