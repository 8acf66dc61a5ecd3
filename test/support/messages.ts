import { setLocale } from '../../client/web/engine/i18n/locale.ts';
import { loadedSections } from '../../client/web/engine/i18n/translator.ts';
import * as english from '../../client/web/messages/en.ts';
import { compileSection } from '../../scripts/messages.ts';

/** Loads the English catalogue, for a test that calls the pages' modules in Node. */
export function loadEnglishMessages() {
  setLocale('en');
  for (const [section, messages] of Object.entries(english)) loadedSections.set(section, compileSection(messages));
}
