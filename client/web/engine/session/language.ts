// Chooses the page's language, and fetches the sections of the message catalogue that the loaded code uses.
import { DEFAULT_LANGUAGE, getLocale, matchLanguage, PSEUDO_LANGUAGE, setLocale } from '../i18n/locale.ts';
import { type CompiledSection, deferredSections, loadedSections, requiredSections } from '../i18n/translator.ts';
import { createObservable } from './observable.ts';
import { deviceStorage, tabStorage } from './storage.ts';

/** Defined by the build. */
declare const MESSAGE_CATALOGUE: { directory: string; languages: string[] };

const LANGUAGE_KEY = 'language';
const LANGUAGE_PARAMETER = 'lang';

export const LANGUAGES = MESSAGE_CATALOGUE.languages;

/** The language that the page is rendered in. */
export const currentLanguage = createObservable(DEFAULT_LANGUAGE);

/** False from the first render until the deferred sections arrive. */
export const areDeferredSectionsLoaded = createObservable(false);

const requests = new Map<string, Promise<CompiledSection>>();

/** Fetches every required section in the preferred language, then makes that language the current one. */
export async function loadMessages(): Promise<void> {
  if (loadedSections.size > 0) for (const section of deferredSections) requiredSections.add(section);
  const language = getPreferredLanguage();
  const sections = await Promise.all(
    [...requiredSections].map(async (section) => [section, await fetchSection(language, section)] as const),
  );
  // Meanwhile the preference may have changed, or another module may have been loaded.
  if (language !== getPreferredLanguage() || sections.length < requiredSections.size) return loadMessages();
  for (const [section, messages] of sections) loadedSections.set(section, messages);
  setLocale(language);
  Object.assign(document.documentElement, { lang: language, dir: getLocale().direction });
  currentLanguage.set(language);
  areDeferredSectionsLoaded.set([...deferredSections].every((section) => loadedSections.has(section)));
}

/** Saves the menu's choice for this device. It replaces `?lang=`. */
export function chooseLanguage(language: string): Promise<void> {
  const url = new URL(location.href);
  url.searchParams.delete(LANGUAGE_PARAMETER);
  history.replaceState(history.state, '', url);
  tabStorage.set(LANGUAGE_KEY);
  deviceStorage.set(LANGUAGE_KEY, language);
  return loadMessages();
}

/** `?lang=` comes first and lasts for the tab. Then come the menu's choice and the browser's languages. */
function getPreferredLanguage(): string {
  const requested = new URLSearchParams(location.search).get(LANGUAGE_PARAMETER);
  if (requested) tabStorage.set(LANGUAGE_KEY, requested);
  const chosen = [tabStorage, deviceStorage].flatMap((storage) => storage.get(LANGUAGE_KEY) ?? []);
  return matchLanguage([...chosen, ...navigator.languages], [...LANGUAGES, PSEUDO_LANGUAGE]) ?? DEFAULT_LANGUAGE;
}

function fetchSection(language: string, section: string): Promise<CompiledSection> {
  const url = `${MESSAGE_CATALOGUE.directory}/${language}/${section}.json`;
  const request = requests.get(url) ?? fetch(url).then((response) => response.json());
  requests.set(url, request);
  request.catch(() => requests.delete(url));
  return request;
}

addEventListener('languagechange', () => loadMessages().catch(() => undefined));
