import type { VNode } from 'preact';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { useGame } from '../../engine/session/use-game.ts';
import { ResumeLink } from '../../engine/shell/resume-links.tsx';

const t = createTranslator('teamEntry');

/** Subscribes as a spectator, so that the front page does not count as presence. */
export function TeamResumeLink({ code }: { code: string }): VNode {
  const { view, refusal } = useGame('team', code, { spectate: true });
  const state = view && view.match.status !== 'over' && { label: t('resume'), isLive: true };
  return <ResumeLink path={`t/${code}`} state={!refusal && state} />;
}
