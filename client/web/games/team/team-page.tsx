import './team.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { TeamView } from '../../../../shared/games/team/protocol.ts';
import { Confirm } from '../../engine/components/confirm.tsx';
import { Invite } from '../../engine/components/invite.tsx';
import { NameForm } from '../../engine/components/name-form.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { updateRecentGames } from '../../engine/session/recent-games.ts';
import { useGame } from '../../engine/session/use-game.ts';
import { ErrorPage, LoadingPage, Page } from '../../engine/shell/page.tsx';
import { hasStarted } from './map-model.ts';
import { TeamReview } from './review.tsx';
import { TeamRoster } from './roster.tsx';
import { TeamRules } from './rules.tsx';
import { TeamRun } from './run.tsx';

const t = createTranslator('team');

export function TeamPage({ code }: { code: string }): VNode {
  const { view, refusal } = useGame('team', code);
  const { route } = useLocation();
  const match = view?.match;
  const isResumable = match?.seat !== undefined && match.status !== 'over';
  useEffect(() => match && updateRecentGames(`t/${code}`, isResumable), [code, isResumable]);
  // Quick match may seat the player in another match than the one that it opened for them.
  const replacement = match?.ending === 'cancelled' && match.next;
  useEffect(() => void (replacement && route(`t/${replacement}`, true)), [replacement]);

  if (!view || replacement) return <LoadingPage refusal={refusal} />;
  if (!hasStarted(view)) {
    if (view.match.status !== 'over') return <WaitingRoom view={view} />;
    return <ErrorPage title={t('cancelledTitle')}>{t('cancelled')}</ErrorPage>;
  }
  if (view.match.status === 'over') {
    return (
      <Page key="review" title={t('title')}>
        <TeamReview view={view} action={<RematchButton view={view} />} />
      </Page>
    );
  }
  return (
    <Page key="run" title={t('title')}>
      <TeamRun view={view} footer={view.match.seat !== undefined && <LeaveButton team={view.team} />} />
    </Page>
  );
}

function WaitingRoom({ view: { team, match } }: { view: TeamView }): VNode {
  const { route } = useLocation();
  const { run, errorNotice } = useAction();
  const freeCount = match.seatCount - match.seats.length;
  const renderButton = (label: string, work: () => Promise<unknown>): VNode => (
    <button type="button" onClick={() => run(work)}>
      {label}
    </button>
  );
  return (
    <Page key="waiting" title={t('title')} class="team-lobby">
      <h1>{t('title')}</h1>
      <TeamRoster match={match} />
      <p role="status">{freeCount > 0 ? t('freeSeats', { count: freeCount }) : t('waitingForPresence')}</p>
      {match.seat === undefined ? (
        freeCount > 0 && (
          <NameForm action={t('join')} onSubmit={({ name }) => client.send('team.join', { team, name })} />
        )
      ) : (
        <>
          {freeCount > 0 && <Invite path={`t/${team}`} />}
          <div class="row fill">
            {match.seat === 0 &&
              freeCount > 0 &&
              renderButton(t('addBot'), () => client.send('team.addBot', { team, bot: 'scout' }))}
            {match.seat === 0 &&
              freeCount > 0 &&
              match.seats.length > 1 &&
              renderButton(t('startNow'), () => client.send('team.start', { team }))}
            {renderButton(t('cancel'), () => client.send('team.cancel', { team }).then(() => route('team')))}
          </div>
          {errorNotice}
        </>
      )}
      <TeamRules />
    </Page>
  );
}

function LeaveButton({ team }: { team: string }): VNode {
  const { route } = useLocation();
  const [isConfirming, setConfirming] = useState(false);
  return (
    <>
      <button type="button" class="quiet" onClick={() => setConfirming(true)}>
        {t('leave')}
      </button>
      {isConfirming && (
        <Confirm
          title={t('leaveTitle')}
          action={t('cancel')}
          onConfirm={() => client.send('team.resign', { team }).then(() => route('team'))}
          onClose={() => setConfirming(false)}
        >
          <p>{t('leaveWarning')}</p>
        </Confirm>
      )}
    </>
  );
}

function RematchButton({ view: { team, match } }: { view: TeamView }): VNode {
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  const requestRematch = async (): Promise<void> => route(`t/${(await client.send('team.rematch', { team })).team}`);
  if (match.seat === undefined || match.seats.some(({ left }) => left)) {
    return (
      <a class="button primary" href="team">
        {t('newMatch')}
      </a>
    );
  }
  return (
    <>
      <button type="button" class="primary" aria-disabled={isBusy} onClick={() => run(requestRematch)}>
        {match.next ? t('joinRematch') : t('rematch')}
      </button>
      {errorNotice}
    </>
  );
}
