import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { PartyView, Standing } from '../../../../../shared/games/party/protocol.ts';
import { announce } from '../../../engine/components/announce.ts';
import { Name } from '../../../engine/components/name.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { Page } from '../../../engine/shell/page.tsx';
import { useTutorial } from '../../maze/tutorial/use-tutorial.tsx';
import { HowToPlay } from '../../race/how-to-play.tsx';
import { formatGameName, formatGameRules, formatProgramme } from '../components/format.ts';

const t = createTranslator('partyPhone');

/** The wait for the first round, which is the time to learn the games. */
export function WaitingRoom({ view, me }: { view: PartyView; me: Standing }): VNode {
  const games = [...new Set(view.games)];
  const { offer, lesson } = useTutorial();
  useEffect(() => announce(t('joined', { name: me.name })), []);
  if (lesson) {
    return (
      <Page key="lesson" title={t('learn')}>
        {lesson}
      </Page>
    );
  }
  return (
    <Page key="waiting" title={t('waitingTitle')} class="party-phone">
      <div class="party-hero">
        <p class="eyebrow">{t('partyCode', { party: view.joinCode ?? view.party })}</p>
        <h1>{t('joinedTitle')}</h1>
        <p class="party-me">
          <Name player={me} among={view.standings} />
        </p>
        <p>{t('firstRound')}</p>
        <p class="muted">
          {formatProgramme(view)}
          <br />
          {t('playersSoFar', { count: view.count })}
        </p>
      </div>
      {games.includes('maze') && offer}
      <dl class="card party-rules">
        {games.map((game) => (
          <div key={game}>
            <dt class="eyebrow">{formatGameName(game)}</dt>
            <dd>{formatGameRules(game)}</dd>
          </div>
        ))}
      </dl>
      {games.some((game) => game === 'code' || game === 'duel') && <HowToPlay>{t('mastermindHelp')}</HowToPlay>}
    </Page>
  );
}
