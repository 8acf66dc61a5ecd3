import './team.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import type { TeamView } from '../../../../shared/games/team/protocol.ts';
import { NameForm } from '../../engine/components/name-form.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { readProfile } from '../../engine/session/profile.ts';
import { Page } from '../../engine/shell/page.tsx';
import { TeamRules } from './rules.tsx';

const t = createTranslator('team');

const SEAT_COUNTS = [2, 3, 4];

export function TeamStartPage(): VNode {
  const { route } = useLocation();
  const [seatCount, setSeatCount] = useState(2);
  const { run, isBusy, errorNotice } = useAction();
  const openMatch = ({ team }: TeamView): void => route(`t/${team}`);
  const playWithBots = (): Promise<void> =>
    client.send('team.create', { name: readProfile().name, seatCount, botCount: seatCount - 1 }).then(openMatch);
  const findTeam = (): Promise<void> =>
    client.send('team.find', { name: readProfile().name, seatCount }).then(openMatch);
  return (
    <Page title={t('title')} class="team-lobby">
      <h1>{t('title')}</h1>
      <TeamRules />
      <div class="row fill team-sizes">
        {SEAT_COUNTS.map((count) => (
          <button key={count} type="button" aria-pressed={count === seatCount} onClick={() => setSeatCount(count)}>
            {t('seatCount', { count })}
          </button>
        ))}
      </div>
      <NameForm
        action={t('invite')}
        onSubmit={({ name }) => client.send('team.create', { name, seatCount }).then(openMatch)}
      />
      <div class="row fill">
        <button type="button" aria-disabled={isBusy} onClick={() => run(playWithBots)}>
          {t('playWithBots', { count: seatCount - 1 })}
        </button>
        <button type="button" aria-disabled={isBusy} onClick={() => run(findTeam)}>
          {t('quickMatch')}
        </button>
      </div>
      {errorNotice}
    </Page>
  );
}
