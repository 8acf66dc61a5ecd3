export const DEFAULT_LANGUAGE = 'en';
/** Generated from English by the build, with longer, right-to-left text. Tests use it, and the menu does not list it. */
export const PSEUDO_LANGUAGE = 'ar-XB';

const RIGHT_TO_LEFT_LANGUAGE = /^(ar|fa|he|ur)\b/;

export interface Locale {
  /** The name of a file in `messages`. */
  language: string;
  /** The locale identifier for `Intl`. */
  tag: string;
  direction: 'ltr' | 'rtl';
}

let locale = createLocale(DEFAULT_LANGUAGE);

export function getLocale(): Locale {
  return locale;
}

export function setLocale(language: string): void {
  locale = createLocale(language);
}

/** Returns the first of `preferred` that is in `available`, either exactly or without its region. */
export function matchLanguage(preferred: readonly string[], available: readonly string[]): string | undefined {
  return preferred
    .flatMap((tag) => [tag, tag.replace(/[-_].*/, '')])
    .flatMap((tag) => available.filter((language) => language.toLowerCase() === tag.toLowerCase()))[0];
}

function createLocale(language: string): Locale {
  return {
    language,
    // The English messages are British. Digits are Latin in every language, as they are on the map and in codes.
    tag: `${language === DEFAULT_LANGUAGE ? 'en-GB' : language}-u-nu-latn`,
    direction: RIGHT_TO_LEFT_LANGUAGE.test(language) ? 'rtl' : 'ltr',
  };
}
