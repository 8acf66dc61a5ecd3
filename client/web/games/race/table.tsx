import './table.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { COUNTDOWN_MS, hasCracked } from '../../../../shared/games/race/race.ts';
import { useWakeLock } from '../../engine/browser/wake-lock.ts';
import { Confirm } from '../../engine/components/confirm.tsx';
import { Countdown, useSecondsLeft } from '../../engine/components/countdown.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { AbsenceNotice } from './absence.tsx';
import { RaceClock } from './clock.tsx';
import { PinLegend } from './code.tsx';
import { formatGoal, formatRatedLabel, formatTitle } from './format.ts';
import { FirstGuessHelp, HowToPlay } from './how-to-play.tsx';
import { Palette } from './palette.tsx';
import { findOpponent, findOwnPlayer, isSolo, sortOwnPlayerFirst } from './players.ts';
import { Sheet } from './sheet.tsx';
import { useGuessEditor } from './use-guess-editor.ts';

const t = createTranslator('race');

/** The last quarter of an hour of the day, and the quarter after it. */
const CLOSING_SECONDS = 30 * 60;

/** A race in play, for its players and its spectators. It goes in a `Page` of the class `race-table`. */
export function RaceTable({ view }: { view: RaceView }): VNode {
  const ownPlayer = findOwnPlayer(view);
  const editor = useGuessEditor(view);
  const { isEnabled, pending, pegs, error } = editor;
  const guesses = [...view.guesses, ...(pending?.turn === view.guesses.length ? [pending] : [])].map(
    ({ guess }) => guess,
  );
  const widthClass = isSolo(view) ? ' narrow' : '';
  useWakeLock(!isSolo(view));
  return (
    <>
      <div class={`race-bar${widthClass}`}>
        <h1 class="eyebrow">
          {formatTitle(view)} <span class="muted">{formatRatedLabel(view)}</span>
        </h1>
        <RaceClock view={view} />
        <HowToPlay view={view}>?</HowToPlay>
        {ownPlayer && <ResignButton view={view} />}
      </div>
      <AbsenceNotice view={view} />
      {view.daily?.practice === false && <DayClosingNotice at={view.daily.closesAt} />}
      <div class={`race-sheets${widthClass}`}>
        {sortOwnPlayerFirst(view).map((player) => (
          <Sheet
            key={player.playerId}
            view={view}
            player={player}
            {...(player === ownPlayer && { guesses, draft: isEnabled ? pegs : undefined })}
          />
        ))}
        {isEnabled && isSolo(view) && guesses.length === 0 && <FirstGuessHelp />}
        {view.phase === 'countdown' && <StartCountdown view={view} />}
      </div>
      <p class={error ? 'race-hint problem' : 'race-hint muted'}>{error ?? <PinLegend />}</p>
      {isEnabled ? <Palette editor={editor} /> : <Standby view={view} />}
    </>
  );
}

/** Replaces the palette for a spectator, and for a player who has finished before the opponent. */
function Standby({ view }: { view: RaceView }): VNode {
  const { guesses } = view;
  const canOpponentWin = (findOpponent(view)?.feedback.length ?? 0) + 1 < guesses.length;
  const [status, ...notes] = !findOwnPlayer(view)
    ? [t('spectating'), t('spectatingNote')]
    : hasCracked(guesses)
      ? [
          t('crackedIn', { count: guesses.length }),
          t(canOpponentWin ? 'opponentCanBeat' : 'opponentCanDraw'),
          t('leavingNote'),
        ]
      : [t('outOfGuesses'), t('opponentCanCrack'), t('leavingNote')];
  return (
    <p class="card race-standby">
      <b>{status}</b>
      {notes.join(' ')}
    </p>
  );
}

/** Stays at 1 until the view’s `phase` is `playing`. */
function StartCountdown({ view }: { view: RaceView }): VNode {
  const seconds = Math.min(Math.max(1, useSecondsLeft(view.startsAt ?? 0)), COUNTDOWN_MS / 1000);
  return (
    <p class="card race-ready">
      <b key={seconds} translate={false}>
        {seconds}
      </b>
      {formatGoal(view)}
    </p>
  );
}

function DayClosingNotice({ at }: { at: number }): VNode | null {
  const seconds = useSecondsLeft(at);
  if (seconds > CLOSING_SECONDS) return null;
  return (
    <p class="race-notice narrow">
      {seconds > 0 ? (
        <span>{t.rich('dayClosesIn', { countdown: <Countdown until={at} isTimeOfDay /> })}</span>
      ) : (
        t('dayClosed')
      )}
    </p>
  );
}

function ResignButton({ view }: { view: RaceView }): VNode {
  const [isConfirming, setConfirming] = useState(false);
  return (
    <>
      <button type="button" class="quiet" onClick={() => setConfirming(true)}>
        {t('resign')}
      </button>
      {isConfirming && (
        <Confirm
          title={t('resignTitle')}
          action={t('resignConfirm')}
          onConfirm={() => client.send('race.resign', { race: view.race })}
          onClose={() => setConfirming(false)}
        >
          <p>{formatResignWarning(view)}</p>
        </Confirm>
      )}
    </>
  );
}

function formatResignWarning({ rated, players, daily }: RaceView): string {
  if (daily?.practice === false) return t('resignDaily');
  const isRated = rated && players.every(({ feedback }) => feedback.length > 0);
  return t(isRated ? 'resignRated' : 'resignUnrated');
}
