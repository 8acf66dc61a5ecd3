import './past-day.css';
import type { ComponentChildren, VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { getDailyCode } from '../../../../../shared/games/maze/codes.ts';
import type { PlayerDay } from '../../../../../shared/games/player/protocol.ts';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { MazeMap } from '../../maze/map/maze-map.tsx';
import { getPlanRooms } from '../../maze/map/model.ts';
import { PracticeButton } from '../../maze/play/practice-button.tsx';
import { Peg } from '../../race/peg.tsx';
import { startDaily } from '../../race/start-race.ts';
import { usePuzzle } from '../../race/use-puzzle.ts';
import { formatCodeResult, formatMazeResult, formatRank } from './format-result.ts';

const t = createTranslator('front');

interface PastDayProps {
  date: string;
  /** The player's results, if they played. */
  day: PlayerDay | undefined;
  heading: string;

  /** Rendered if nobody played either puzzle that day. */
  fallback?: VNode;
}

/** Both puzzles of a past day. A solution that the player did not find stays hidden, so that they can practise. */
export function PastDay({ date, day, heading, fallback }: PastDayProps): VNode | null {
  const { view, refusal } = useGame('maze', getDailyCode(Date.parse(date)));
  const secret = usePuzzle(date).puzzle?.secret;
  const isCodeUnfinished = day?.code && day.code.solved === undefined;
  const maze = refusal ? undefined : view;
  if (!maze && !secret && !day?.code) return (refusal && fallback) || null;
  const plan = day?.maze?.points === undefined ? undefined : maze?.plan;
  const pegs = day?.code?.solved ? secret : undefined;
  return (
    <section class="past-day">
      <h2>{heading}</h2>
      {maze && (
        <div class="past-puzzle">
          <ResultLink
            href={`m/${maze.maze}`}
            title={t('pastMaze')}
            result={formatMazeResult(day?.maze)}
            standing={day?.maze}
          >
            <MazeMap
              grid={maze}
              label={t(plan ? 'solutionMap' : 'solutionHidden')}
              rooms={plan ? getPlanRooms(plan) : []}
            />
          </ResultLink>
          {maze.closed && <PracticeButton maze={maze.maze} />}
        </div>
      )}
      {(secret || day?.code) && (
        <div class="past-puzzle">
          <ResultLink
            href={isCodeUnfinished ? `r/${day.code?.race}` : `code/${date}`}
            title={t('pastCode')}
            result={formatCodeResult(day?.code)}
            standing={day?.code}
          >
            <span class="pegs" dir="ltr" role="img" aria-label={pegs ? [...pegs].join(' ') : t('solutionHidden')}>
              {[...(pegs ?? '????')].map((color, index) => (
                <Peg key={index} color={color} />
              ))}
            </span>
          </ResultLink>
          {secret && !isCodeUnfinished && <PracticeCodeButton date={date} />}
        </div>
      )}
    </section>
  );
}

function PracticeCodeButton({ date }: { date: string }): VNode {
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  return (
    <>
      <button type="button" aria-disabled={isBusy} onClick={() => run(async () => route(await startDaily(date)))}>
        {t('practise')}
      </button>
      {errorNotice}
    </>
  );
}

interface ResultLinkProps {
  href: string;
  title: string;
  result: string;
  standing: { rank?: number; of?: number } | undefined;
  children: ComponentChildren;
}

function ResultLink({ href, title, result, standing, children }: ResultLinkProps): VNode {
  const rank = standing && formatRank(standing);
  return (
    <a href={href}>
      <span class="picture">{children}</span>
      <span>
        <span class="muted">{title}</span>
        <b>{rank ?? result}</b>
        {rank && <span class="muted">{result}</span>}
      </span>
    </a>
  );
}
