import type { VNode } from 'preact';
import { useAction } from '../components/use-action.tsx';
import { createTranslator } from '../i18n/translator.ts';
import { chooseLanguage, currentLanguage, LANGUAGES } from '../session/language.ts';

const t = createTranslator('playerMenu');

export function LanguageSelect(): VNode {
  const { run, errorNotice } = useAction();
  return (
    <>
      <label class="field">
        {t('language')}
        <select
          translate={false}
          value={currentLanguage.use()}
          onChange={({ currentTarget }) => run(() => chooseLanguage(currentTarget.value))}
        >
          {LANGUAGES.map((language) => (
            <option key={language} value={language} lang={language}>
              {getNativeName(language)}
            </option>
          ))}
        </select>
      </label>
      {errorNotice}
    </>
  );
}

/** Returns the capitalised name of `language` in that language. */
function getNativeName(language: string): string {
  const name = new Intl.DisplayNames(language, { type: 'language' }).of(language) ?? language;
  return name.charAt(0).toLocaleUpperCase(language) + name.slice(1);
}
