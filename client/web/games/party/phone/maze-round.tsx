import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { PartyView, Standing } from '../../../../../shared/games/party/protocol.ts';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { LoadingPage, Page } from '../../../engine/shell/page.tsx';
import { Run } from '../../maze/play/run.tsx';
import { RoundClock } from '../components/clock.tsx';
import { formatRound } from '../components/format.ts';
import { RoundProgress } from './progress.tsx';

const t = createTranslator('partyPhone');

/** The maze is entered automatically the first time. After leaving, the player re-enters with a button. */
export function MazeRound({ view, maze, me }: { view: PartyView; maze: string; me: Standing }): VNode {
  const { name } = me;
  const points = me.scores[view.round - 1];
  const { view: run, refusal } = useGame('maze', maze);
  const entering = useAction();
  const enter = (): Promise<void> => entering.run(() => client.send('maze.enter', { maze, name }));
  const isNew = run?.step === 0;
  useEffect(() => {
    if (isNew) void enter();
  }, [isNew]);

  if (!run || (isNew && !entering.errorNotice)) return <LoadingPage refusal={refusal} />;
  const clock = <RoundClock endsAt={view.endsAt} />;
  if (run.kind === 'lobby') {
    return (
      <Page key="outside" title={formatRound(view)} class="notice">
        <h1>{formatRound(view)}</h1>
        {clock}
        {points ? (
          <>
            <p class="strong">{t('pointsKept', { count: points })}</p>
            <RoundProgress view={view} />
          </>
        ) : (
          <p class="muted">{t('outsideMaze')}</p>
        )}
        {entering.errorNotice}
        <button type="button" class={points ? undefined : 'primary'} aria-disabled={entering.isBusy} onClick={enter}>
          {points ? t('practise') : t('reenter')}
        </button>
      </Page>
    );
  }
  const badge = (
    <>
      <p class="muted">{t('shortRound', { round: view.round, rounds: view.rounds })}</p>
      {clock}
    </>
  );
  return (
    <Page key="inside" title={formatRound(view)} class="party-playing">
      <Run view={run} badge={badge} afterVictory={<RoundProgress view={view} />} />
    </Page>
  );
}
