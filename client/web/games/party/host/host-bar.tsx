import './host.css';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { MAX_ROUND_SECONDS } from '../../../../../shared/games/party/bounds.ts';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { useTapGuard } from '../../../engine/browser/taps.ts';
import { Countdown } from '../../../engine/components/countdown.tsx';
import { useAction } from '../../../engine/components/use-action.tsx';
import { useIsStable } from '../../../engine/components/use-is-stable.ts';
import { formatList } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { OptionsDialog, ResultsLink } from './options-dialog.tsx';
import { PlayersDialog } from './players-dialog.tsx';

const t = createTranslator('partyHost');

const EXTRA_SECONDS = 30;
const MAX_AWAY_NAMES = 3;
/** The button ignores presses for this long after its label changes, so that a double press acts once. */
const DEBOUNCE_MS = 700;

interface HostBarProps {
  view: PartyView;
  origin?: string;
  isCountingDown: boolean;
  onChooseAddress(): void;
  /** More buttons, after Players and Options. */
  children: ComponentChildren;
}

/** One button moves the party on, and keeps its position and the focus from the first round to the podium. */
export function HostBar({ view, origin, isCountingDown, onChooseAddress, children }: HostBarProps): VNode {
  const { party, phase, round, startedAt = 0, endsAt, nextAt, podium, next } = view;
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  const [dialog, setDialog] = useState<'players' | 'options'>();
  const close = (): void => setDialog(undefined);

  function getNextStep(): [label: string, work: () => Promise<unknown>] {
    if (phase === 'playing') return [t('endRound', { round }), () => client.send('party.end', { party, round })];
    if (phase !== 'over') {
      return [
        t('startRound', { round: round + 1 }),
        () => client.send('party.start', { party, round: round + 1, countdown: true }),
      ];
    }
    if (!podium) return [t('showPodium'), () => client.send('party.configure', { party, podium: true })];
    if (next) return [t('openNextParty'), async () => route(`p/${next}`)];
    return [t('goAgain'), () => client.send('party.again', { party })];
  }

  const [label, work] = getNextStep();
  useTapGuard(label);
  const isReady = useIsStable(DEBOUNCE_MS, label) && !isBusy && !isCountingDown;
  const extendedSeconds = Math.min(MAX_ROUND_SECONDS, Math.round(((endsAt ?? 0) - startedAt) / 1000) + EXTRA_SECONDS);
  const lengthen = (roundSeconds: number | null) => () => client.send('party.lengthen', { party, round, roundSeconds });
  const renderButton = (label: string, work: () => Promise<unknown>): VNode => (
    <button key={label} type="button" onClick={() => run(work)}>
      {label}
    </button>
  );

  return (
    <section class="party-bar" aria-label={t('hostControls')}>
      <div class="row">
        <button type="button" onClick={() => setDialog('players')}>
          {t('players')}
        </button>
        <button type="button" onClick={() => setDialog('options')}>
          {t('options')}
        </button>
        {children}
      </div>
      {errorNotice}
      <div class="row">
        {(phase === 'reveal' || view.game === 'duel') && view.joinCode && origin && (
          <p class="muted party-late">
            {t.rich('joinAt', {
              url: <b translate={false}>{`${origin.replace('http://', '')}/p/${view.joinCode}`}</b>,
            })}
          </p>
        )}
        {nextAt && !isCountingDown && (
          <>
            <p class="muted party-late">{t.rich('nextIn', { time: <Countdown until={nextAt} /> })}</p>
            {renderButton(t('cancelAutoStart'), () => client.send('party.configure', { party, pauseSeconds: null }))}
          </>
        )}
        {endsAt && [
          renderButton(t('addSeconds', { seconds: EXTRA_SECONDS }), lengthen(extendedSeconds)),
          renderButton(t('makeUntimed'), lengthen(null)),
        ]}
        {podium && renderButton(t('showLastRound'), () => client.send('party.configure', { party, podium: false }))}
        {podium && <ResultsLink party={party} />}
      </div>
      {phase !== 'playing' && phase !== 'over' && <AwayMembers view={view} />}
      <button
        type="button"
        class={phase === 'playing' ? 'party-next' : 'party-next primary'}
        aria-disabled={!isReady}
        onClick={() => isReady && run(work)}
      >
        {label}
      </button>
      {dialog === 'players' && <PlayersDialog view={view} onClose={close} />}
      {dialog === 'options' && <OptionsDialog view={view} onChooseAddress={onChooseAddress} onClose={close} />}
    </section>
  );
}

/** Names the members who are not connected, so that the host can wait for them before starting. */
function AwayMembers({ view: { standings, offline = [] } }: { view: PartyView }): VNode | null {
  const names = standings.filter(({ playerId }) => offline.includes(playerId)).map(({ name }) => name);
  if (names.length === 0) return null;
  return (
    <p class="party-away" role="status">
      {names.length > MAX_AWAY_NAMES
        ? t('awayCount', { count: names.length })
        : t('awayNames', { names: formatList(names) })}
    </p>
  );
}
