// A maze's texts in the viewer's language. An author's texts have no identifier and are shown as written.
import { CLASSIC_CODE, parseDailyDate } from '../../../../../shared/games/maze/codes.ts';
import type { Difficulty } from '../../../../../shared/games/maze/maze.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { formatDay } from '../../../engine/i18n/format.ts';
import { DEFAULT_LANGUAGE } from '../../../engine/i18n/locale.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { areDeferredSectionsLoaded, currentLanguage } from '../../../engine/session/language.ts';

const t = createTranslator('mazeLobby');

const builtInTexts = createTranslator('mazeTexts', { isDeferred: true });

/** `text` is the server's. With an `id` it is English, so other languages show an ellipsis until their texts arrive. */
function translateText(id: string | undefined, text: string): string {
  const isPending = id && currentLanguage.get() !== DEFAULT_LANGUAGE && !areDeferredSectionsLoaded.get();
  return isPending ? '…' : (builtInTexts.lookup(id) ?? text);
}

export function getMazeTitle({ title, titleId }: { title: string; titleId?: string }): string {
  return translateText(titleId, title);
}

/** Returns the description of a maze or of a room. */
export function getDescription({
  description,
  descriptionId,
}: {
  description: string;
  descriptionId?: string;
}): string {
  return translateText(descriptionId, description);
}

export function formatDifficulty(difficulty: Difficulty): string {
  return t(`difficulty_${difficulty}`);
}

/** Joins independent labels with a separator. */
export function joinItems(...items: (string | false | undefined)[]): string {
  return items.filter(Boolean).join(' · ');
}

export function describeMazeKind({ maze, practiceOf, difficulty }: MazeView): string {
  const date = parseDailyDate(practiceOf ?? maze);
  const kind = date
    ? t(practiceOf ? 'kindPractice' : 'kindDaily', { day: formatDay(date, { day: 'numeric', month: 'long' }) })
    : maze === CLASSIC_CODE
      ? t('kindClassic')
      : t('kindOther', { code: maze });
  return joinItems(kind, difficulty && formatDifficulty(difficulty));
}
