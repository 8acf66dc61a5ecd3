import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { ErrorPage, LoadingPage } from '../../../engine/shell/page.tsx';
import { toDraft, toMaze } from './draft.ts';
import { compareMazes, savePublication } from './publication.ts';
import { useDraft } from './use-draft.ts';

const t = createTranslator('editor');

/** Fetches one of the player's published mazes, makes it the current draft, and redirects to the editor. */
export function Reopen({ code }: { code: string }): VNode {
  const { view, refusal } = useGame('maze', code);
  const { draft, others, replace } = useDraft();
  const { route } = useLocation();
  const plan = view?.isAuthor ? view.plan : undefined;

  useEffect(() => {
    if (!plan) return;
    const reopened =
      [draft, ...others].find((candidate) => compareMazes(toMaze(candidate), plan) === 'nothing') ?? toDraft(plan);
    savePublication(reopened, { maze: code, revision: view?.revision });
    if (reopened !== draft) replace(reopened);
    route('editor', true);
  }, [!plan]);

  if (!view || plan) return <LoadingPage refusal={refusal} />;
  return <ErrorPage title={t('notAuthorTitle')}>{t('notAuthorText')}</ErrorPage>;
}
