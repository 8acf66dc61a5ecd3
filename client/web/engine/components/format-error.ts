import type { Refusal } from '../../../../shared/engine/refusal.ts';
import { createTranslator, lookUpMessage } from '../i18n/translator.ts';

const t = createTranslator('shell');

/** Returns the text to show for a thrown value. A plain `Error` is a page's own, and its message is already translated. */
export function formatError(error: unknown): string {
  const { name, code, reason, parameters, message, retryAfterMs = 0 } = error as Refusal;
  if (name !== 'Refusal') return name === 'Error' ? message : t('errorCode_failed');
  const seconds = Math.ceil(retryAfterMs / 1000);
  if (code === 'rate_limited' && seconds > 1) {
    return seconds < 90 ? t('retryInSeconds', { seconds }) : t('retryInMinutes', { minutes: Math.ceil(seconds / 60) });
  }
  return lookUpMessage(`error_${reason}`, parameters) ?? t(`errorCode_${code}`);
}
