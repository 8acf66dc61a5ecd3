import './components/party.css';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { PartyView } from '../../../../shared/games/party/protocol.ts';
import { formatError } from '../../engine/components/format-error.ts';
import { lazy } from '../../engine/components/lazy.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { updateRecentGames } from '../../engine/session/recent-games.ts';
import { useGame } from '../../engine/session/use-game.ts';
import { JoinByCode } from '../../engine/shell/join-by-code.tsx';
import { ErrorPage, LoadingPage } from '../../engine/shell/page.tsx';
import { Assignment } from './phone/assignment.tsx';
import { JoinScreen } from './phone/join-screen.tsx';
import { MemberScreen } from './phone/member-screen.tsx';
import { Projector } from './projector/projector.tsx';
import { getPartyResumeLink } from './resume-link.tsx';

const t = createTranslator('party');

const LoginLink = lazy(async () => (await import('./phone/login-link.tsx')).LoginLink);

/** One URL for every role: the host gets the projector, a member the game, and anyone else the join screen. */
export function PartyPage({ code }: { code: string }): VNode {
  const { view, refusal } = useGame('party', code);
  const { route } = useLocation();
  const [deletedNext, setDeletedNext] = useState<string>();
  const isDeleted = refusal?.code === 'not_found';
  const firstView = useRef(view);
  firstView.current ??= view;

  const isOwn = view && !!getPartyResumeLink(view);
  useEffect(() => {
    if (view || isDeleted) updateRecentGames(`p/${view?.party ?? code}`, !!isOwn);
  }, [code, isOwn, isDeleted]);

  // A join code leads to the party's own.
  useEffect(
    () => void (view && view.party !== code && route(`p/${view.party}${location.search}`, true)),
    [view?.party],
  );

  // Redirects only a page that was open when `next` was set, so that old results stay reachable.
  useEffect(() => {
    if (view?.next && view.next !== firstView.current?.next) route(`p/${view.next}${location.search}`);
  }, [view?.next]);

  if (isDeleted && firstView.current && firstView.current.joinCode !== code) {
    return <ErrorPage title={t('deletedTitle')}>{t('deleted')}</ErrorPage>;
  }
  if (isDeleted) {
    return (
      <ErrorPage title={t('notFoundTitle')} actions={<JoinByCode />}>
        {t('notFound')}
      </ErrorPage>
    );
  }
  if (refusal?.reason === 'group_members_only') {
    return <ErrorPage actions={<LoginLink />}>{formatError(refusal)}</ErrorPage>;
  }
  if (!view) return <LoadingPage refusal={refusal} />;
  return (
    <>
      <RoleScreen view={view.next && view.next === deletedNext ? { ...view, next: undefined } : view} />
      {view.next && <DeletionListener party={view.next} onDeleted={setDeletedNext} />}
    </>
  );
}

/** A party’s view does not change when its successor is deleted or expires. */
function DeletionListener({ party, onDeleted }: { party: string; onDeleted(party: string): void }): null {
  const isDeleted = useGame('party', party).refusal?.code === 'not_found';
  useEffect(() => {
    if (isDeleted) onDeleted(party);
  }, [party, isDeleted]);
  return null;
}

function RoleScreen({ view }: { view: PartyView }): VNode {
  const { query } = useLocation();
  if (view.dueAt !== undefined) return <Assignment view={view} dueAt={view.dueAt} />;
  if (view.isHost) return <Projector view={view} />;
  if (view.membership === 'member') return <MemberScreen view={view} />;
  if (view.membership === 'removed') return <Removed next={view.next} />;
  return 'watch' in query ? <Projector view={view} /> : <JoinScreen view={view} />;
}

function Removed({ next }: { next?: string }): VNode {
  return (
    <ErrorPage title={t('removedTitle')}>
      {t('removed')}
      {next && <NextPartyRedirect party={next} />}
    </ErrorPage>
  );
}

/** Redirects to the next party, which is the one that the host would readmit them to. */
function NextPartyRedirect({ party }: { party: string }): null {
  const { route } = useLocation();
  const exists = !!useGame('party', party).view;
  useEffect(() => {
    if (exists) route(`p/${party}`, true);
  }, [exists]);
  return null;
}
