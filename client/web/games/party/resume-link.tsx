import type { VNode } from 'preact';
import type { PartyView } from '../../../../shared/games/party/protocol.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { useGame } from '../../engine/session/use-game.ts';
import { ResumeLink, type ResumeState } from '../../engine/shell/resume-links.tsx';

const t = createTranslator('partyEntry');

/** Returns false unless the player is the host or a member. */
export function getPartyResumeLink(view: PartyView): ResumeState | false {
  if (!view.isHost && view.membership !== 'member') return false;
  const isLive = view.phase !== 'over';
  return { label: isLive ? t('resume') : t('results'), isLive };
}

export function PartyResumeLink({ code }: { code: string }): VNode {
  const { view, refusal } = useGame('party', code);
  return <ResumeLink path={`p/${code}`} state={refusal?.code !== 'not_found' && view && getPartyResumeLink(view)} />;
}
