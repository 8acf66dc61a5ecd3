import type { VNode } from 'preact';
import type { InvitationView } from '../../../../shared/games/race/protocol.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { useGame } from '../../engine/session/use-game.ts';
import { ResumeLink } from '../../engine/shell/resume-links.tsx';

const t = createTranslator('raceMenu');

/** Observes the race as an invitation, which is not presence. The link stays until the player has opened the result. */
export function ResumeRaceLink({ code }: { code: string }): VNode {
  const { view, refusal } = useGame('invitation', code);
  const isGone = refusal?.code === 'not_found' || view?.ending === 'cancelled';
  return (
    <ResumeLink
      path={`r/${code}`}
      state={!isGone && view && { label: formatLabel(view), isLive: view.phase !== 'over' }}
    />
  );
}

function formatLabel({ phase, winner, players }: InvitationView): string {
  if (phase !== 'over') return t('resumeLive');
  if (winner === client.playerId) return t('resumeWon');
  return t(winner || players.length === 1 ? 'resumeLost' : 'resumeDrawn');
}
