import './phone.css';
import { nanoid } from 'nanoid';
import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { getCapacity } from '../../../../../shared/games/party/bounds.ts';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { NameForm } from '../../../engine/components/name-form.tsx';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { type Profile, readProfile } from '../../../engine/session/profile.ts';
import { deviceStorage } from '../../../engine/session/storage.ts';
import { ErrorPage, Page } from '../../../engine/shell/page.tsx';
import { formatProgramme } from '../components/format.ts';

const t = createTranslator('partyPhone');

/** The join form, or the reason why the party cannot be joined. */
export function JoinScreen({ view }: { view: PartyView }): VNode {
  const { party, phase, next, joinCode = party } = view;
  // A join code, and a locked party, show nothing to watch.
  const watch = party !== view.joinCode && !view.locked && (
    <a class="button" href={`p/${party}?watch`}>
      {phase === 'over' ? t('seeResults') : t('watch')}
    </a>
  );

  if (phase === 'over') {
    const actions = (
      <>
        {next && (
          <a class="button primary" href={`p/${next}`}>
            {t('openNextParty')}
          </a>
        )}
        {watch}
      </>
    );
    return (
      <ErrorPage title={t('finishedTitle')} actions={actions}>
        {t('finished')}
      </ErrorPage>
    );
  }
  if (view.locked) {
    return (
      <ErrorPage title={t('lockedTitle')} actions={watch}>
        {t('locked')}
      </ErrorPage>
    );
  }
  if (view.count >= getCapacity(view)) {
    return (
      <ErrorPage title={t('fullTitle')} actions={watch}>
        {t('capacity', { count: getCapacity(view) })}
      </ErrorPage>
    );
  }
  return (
    <Page title={t('joinTitle')} class="party-phone">
      <div class="party-hero">
        <Icon name="flame" />
        <p class="eyebrow">{t('partyCode', { party: joinCode })}</p>
        <h1>{t('joinTitle')}</h1>
        <p class="muted">
          {describeEntry(view)}
          <br />
          {view.count > 0 && t('playersSoFar', { count: view.count })}
        </p>
      </div>
      {view.generatedNames || view.group ? <JoinUnnamed view={view} /> : <JoinNamed view={view} />}
      {watch}
    </Page>
  );
}

function describeEntry(view: PartyView): string {
  const { phase, game, round, rounds } = view;
  if (phase !== 'playing') return formatProgramme(view);
  if (game === 'maze' || game === 'code') return t('joinNow', { round, rounds });
  return round < rounds ? t('joinNext', { round, rounds }) : t('joinTooLate');
}

function JoinNamed({ view }: { view: PartyView }): VNode {
  const joinParty = useJoinParty();
  const hasGravestones = !view.hideDescriptions && view.games.includes('maze');
  return (
    <>
      <NameForm
        action={t('join')}
        asksDescription={hasGravestones}
        isPrivate
        onSubmit={(profile) => joinParty(view.party, profile)}
      />
      {hasGravestones && <p class="muted">{t('gravestoneNotice')}</p>}
    </>
  );
}

function JoinUnnamed({ view: { party, generatedNames } }: { view: PartyView }): VNode {
  const joinParty = useJoinParty();
  const { run, isBusy, errorNotice } = useAction();
  const profile = { name: readProfile().name, description: '' };
  return (
    <>
      {errorNotice}
      <button type="button" class="primary" aria-disabled={isBusy} onClick={() => run(() => joinParty(party, profile))}>
        {t('join')}
      </button>
      {generatedNames && <p class="muted">{t('generatedNameNotice')}</p>}
    </>
  );
}

/** All the players of one browser send the same `device`, so that one who is removed cannot come back as another. */
function useJoinParty(): (party: string, profile: Profile) => Promise<void> {
  const { route } = useLocation();
  return async (code, profile) => {
    const device = deviceStorage.get('device') ?? nanoid();
    deviceStorage.set('device', device);
    const { party } = await client.send('party.join', { party: code, ...profile, device });
    if (party !== code) route(`p/${party}`, true);
  };
}
