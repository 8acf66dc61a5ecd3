import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { useTapGuard } from '../../../engine/browser/taps.ts';
import { announce } from '../../../engine/components/announce.ts';
import { useAction } from '../../../engine/components/use-action.tsx';
import { formatNumber } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { describePosition, joinSentences } from '../playfield/descriptions.ts';

const t = createTranslator('mazeRun');

interface HintState {
  /** Undefined where hints are unavailable. */
  requestHint?(): void;
  /** The confirmation, the hint or its refusal, for the notice under the map. */
  notice?: VNode;
  /** The hint's room, once the player has asked to see it. */
  revealedPosition?: number;
}

/** Formats the share of the points that one lucky guess or hint costs. */
export function formatGuessCost(guessFactor: number): string {
  return formatNumber(1 - guessFactor, { style: 'percent' });
}

/** A hint in three stages: confirmation of its cost, the clues, and then the room that they prove safe. */
export function useHint(view: MazeView): HintState {
  const { maze, step, hint, canHint, guessFactor, you } = view;
  const { run, errorNotice } = useAction();
  const [request, setRequest] = useState<{ step: number; isConfirmed?: boolean }>();
  const [revealedPosition, setRevealedPosition] = useState<number>();
  const cost = guessFactor && !you?.best && formatGuessCost(guessFactor);

  function fetchHint(): void {
    setRequest({ step, isConfirmed: true });
    void run(async () => {
      const answer = await client.send('maze.hint', { maze, step });
      const clues = answer.hint?.clues.map((position) => describePosition(view, position)) ?? [];
      announce(joinSentences(t('hintClues', { count: clues.length }), ...clues));
    });
  }

  function revealRoom(): void {
    setRevealedPosition(hint?.position);
    if (hint) announce(joinSentences(t('hintRoom'), describePosition(view, hint.position)));
  }

  function requestHint(): void {
    if (hint) revealRoom();
    else if (!cost) fetchHint();
    else {
      setRequest(request?.step === step && !request.isConfirmed ? undefined : { step });
      announce(t('hintCost', { cost }));
    }
  }

  if (!canHint || view.kind !== 'room') return {};
  if (hint && hint.position === revealedPosition) {
    return { requestHint, revealedPosition, notice: <p class="strong">{t('hintRoom')}</p> };
  }
  if (hint) {
    const text = t('hintClues', { count: hint.clues.length });
    return { requestHint, notice: <Prompt text={text} action={t('showRoom')} onClick={revealRoom} /> };
  }
  if (request?.step !== step) return { requestHint };
  if (request.isConfirmed || !cost) return { requestHint, notice: errorNotice };
  return { requestHint, notice: <Prompt text={t('hintCost', { cost })} action={t('takeHint')} onClick={fetchHint} /> };
}

function Prompt({ text, action, onClick }: { text: string; action: string; onClick(): void }): VNode {
  useTapGuard(action);
  return (
    <>
      <p class="strong">{text}</p>
      <button type="button" onClick={onClick}>
        {action}
      </button>
    </>
  );
}
