import type { VNode } from 'preact';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { Page } from '../../../engine/shell/page.tsx';
import { RoundClock } from '../components/clock.tsx';
import { formatGameName, formatRound } from '../components/format.ts';
import { RoundProgress } from './progress.tsx';

const t = createTranslator('partyPhone');

interface MatchRoundProps {
  view: PartyView;
  match: NonNullable<PartyView['match']>;
  isFinished: boolean;
}

/** A round of an application's own game, whose page is framed so that the phone stays in the party. */
export function MatchRound({ view, match: { game, code, pageUrl }, isFinished }: MatchRoundProps): VNode {
  return (
    <Page title={formatRound(view)} class="party-match">
      <div class="row">
        <h1>{formatRound(view)}</h1>
        <RoundClock endsAt={view.endsAt} />
      </div>
      {isFinished && <RoundProgress view={view} />}
      {pageUrl ? <iframe src={pageUrl} title={formatGameName(game)} /> : <p>{t('matchCode', { game, code })}</p>}
    </Page>
  );
}
