import './group.css';
import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { GroupView } from '../../../../shared/games/group/protocol.ts';
import { lazy } from '../../engine/components/lazy.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { NEW_PLAYER, PLAYER_FRAGMENT, playerStorage } from '../../engine/session/identity.ts';
import { useGame } from '../../engine/session/use-game.ts';
import { ErrorPage, LoadingPage, Page } from '../../engine/shell/page.tsx';
import { Activities } from './activities.tsx';
import { CLASS_KEY } from './class-key.ts';
import { LeaveButton } from './leave-button.tsx';
import { endPupilSession } from './session.ts';
import { BigScreen, GroupTable } from './table.tsx';

const t = createTranslator('group');

const OWNER_TABS = {
  members: lazy(async () => (await import('./members.tsx')).Members),
  report: lazy(async () => (await import('./report.tsx')).Report),
  settings: lazy(async () => (await import('./settings.tsx')).GroupSettings),
};
const LoginCards = lazy(async () => (await import('./login-cards.tsx')).LoginCards);

type Tab = keyof typeof OWNER_TABS | 'play';

export function GroupPage({ code }: { code: string }): VNode {
  const { view, refusal } = useGame('group', code);
  const { query } = useLocation();
  if (refusal && playerStorage.get(CLASS_KEY) === code) return <RevokedCard />;
  if (!view || refusal) return <LoadingPage refusal={refusal} />;
  if ('screen' in query) return <BigScreen view={view} />;
  if ('cards' in query && view.isOwner) return <LoginCards view={view} memberId={query.cards} />;
  const tabs = ['play', ...Object.keys(OWNER_TABS)] as Tab[];
  const tab = (view.isOwner && tabs.find((candidate) => candidate === query.tab)) || 'play';
  const OwnerTab = tab === 'play' ? undefined : OWNER_TABS[tab];
  return (
    <Page title={view.title} class="group-page">
      <div class="group-heading">
        <h1 dir="auto">{view.title}</h1>
        {view.isRosterMember && <PupilBar view={view} />}
      </div>
      {view.isOwner && (
        <nav class="group-tabs" aria-label={t('sections')}>
          {tabs.map((name) => (
            <a key={name} class="button" href={`c/${code}?tab=${name}`} aria-current={name === tab && 'page'}>
              {t(`tab_${name}`)}
            </a>
          ))}
        </nav>
      )}
      {OwnerTab ? (
        <OwnerTab view={view} />
      ) : (
        <div class="group-columns">
          <Activities view={view} />
          <div class="stack">
            <GroupTable view={view} />
            {!view.isOwner && !view.isRosterMember && <LeaveButton group={code} />}
          </div>
        </div>
      )}
    </Page>
  );
}

function PupilBar({ view: { standings, memberId } }: { view: GroupView }): VNode {
  const name = <bdi class="strong">{standings.find((row) => row.memberId === memberId)?.name}</bdi>;
  return (
    <div class="row">
      <p>{t.rich('signedIn', { name })}</p>
      <button type="button" onClick={endPupilSession}>
        {t('signOut')}
      </button>
      <a class="button" href={`login${PLAYER_FRAGMENT}${NEW_PLAYER}`} target="_blank" rel="noopener">
        {t('secondPupil')}
      </a>
    </div>
  );
}

function RevokedCard(): VNode {
  const action = (
    <button type="button" class="primary" onClick={endPupilSession}>
      {t('useNewCard')}
    </button>
  );
  return (
    <ErrorPage title={t('revokedTitle')} actions={action}>
      {t('revoked')}
    </ErrorPage>
  );
}
