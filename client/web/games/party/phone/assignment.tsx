import './phone.css';
import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { useAction } from '../../../engine/components/use-action.tsx';
import { formatTime } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { Page } from '../../../engine/shell/page.tsx';
import { formatGameName, formatPoints } from '../components/format.ts';
import { MazeRound } from './maze-round.tsx';
import { RaceRound } from './race-round.tsx';
import { OwnCode, OwnTrail } from './round-result.tsx';

const t = createTranslator('partyPhone');

const DUE_TIME_FORMAT = { weekday: 'long', day: 'numeric', month: 'long', hour: 'numeric', minute: '2-digit' } as const;

/** An assignment's rounds, in any order. `?round=` opens one: to play it or, once it is due, to review it. */
export function Assignment({ view, dueAt }: { view: PartyView; dueAt: number }): VNode {
  const { party, group, assignedRounds = [] } = view;
  const { query, route } = useLocation();
  const { run, errorNotice } = useAction();
  const isOpen = view.phase === 'playing';
  const me = view.standings.find(({ playerId }) => playerId === client.playerId);
  const round = Number(query.round);
  const selected = assignedRounds[round - 1];

  async function openRound(number: number): Promise<void> {
    if (isOpen && !me) await client.send('party.join', { party });
    route(`p/${party}?round=${number}`);
  }

  if (selected && me && isOpen) {
    const { game, code } = selected;
    const roundView = { ...view, round };
    return game === 'maze' ? (
      <MazeRound key={round} view={roundView} maze={code} me={me} />
    ) : (
      <RaceRound key={round} view={roundView} race={code} me={me} />
    );
  }
  const title = isOpen ? t('assignmentTitle') : t('assignmentClosedTitle');
  return (
    <Page key="list" title={title} class="party-phone">
      <div class="party-hero">
        <h1>{title}</h1>
        {isOpen && <p class="muted">{t('assignmentDue', { time: formatTime(dueAt, DUE_TIME_FORMAT) })}</p>}
      </div>
      <ol class="stack party-assignment">
        {assignedRounds.map(({ game }, index) => {
          const points = me?.scores[index] ?? undefined;
          return (
            <li key={index}>
              <button
                type="button"
                aria-pressed={isOpen ? undefined : index + 1 === round}
                onClick={() => run(() => openRound(index + 1))}
              >
                <Icon name={points ? 'chest' : 'flame'} />
                <span>{t('assignedRound', { round: index + 1, game: formatGameName(game) })}</span>{' '}
                <span class="muted">
                  {points === undefined ? (isOpen ? t('toPlay') : t('notFinished')) : formatPoints(points)}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      {errorNotice}
      {!isOpen && selected?.game === 'maze' && (
        <OwnTrail key={round} maze={selected.code} playerId={client.playerId ?? ''} />
      )}
      {!isOpen && me && selected?.game === 'code' && <OwnCode key={round} race={selected.code} />}
      <a class="button" href={`c/${group}`}>
        {t('backToGroup')}
      </a>
    </Page>
  );
}
