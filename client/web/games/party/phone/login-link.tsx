import type { VNode } from 'preact';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('group');

export function LoginLink(): VNode {
  return (
    <a class="button primary" href="login">
      {t('loginTitle')}
    </a>
  );
}
