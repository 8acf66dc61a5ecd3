import './closed-maze.css';
import type { VNode } from 'preact';
import { DAILY_CODE, parseDailyDate } from '../../../../../shared/games/maze/codes.ts';
import type { Direction } from '../../../../../shared/games/maze/direction.ts';
import type { Reveal } from '../../../../../shared/games/maze/protocol.ts';
import { getTextId } from '../../../../../shared/games/maze/text-ids.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { useJson } from '../../../engine/session/use-json.ts';
import { MazeMap } from '../map/maze-map.tsx';
import { formatPenalty, getPlanRooms } from '../map/model.ts';
import { getRoutePositions, RouteLine } from '../map/route-line.tsx';
import { describePosition, formatDirections, joinSentences } from '../playfield/descriptions.ts';
import { ProofStepper } from '../proof/proof-stepper.tsx';
import { Review } from '../result/review.tsx';
import { Standing } from '../result/standing.tsx';
import { getDescription } from '../view/texts.ts';
import { Overview } from './overview.tsx';
import { PracticeButton } from './practice-button.tsx';

const t = createTranslator('mazeResult');

/** A closed maze: its plan, its best route, and the player's review or else the solution. */
export function ClosedMaze({ view }: { view: MazeView }): VNode {
  const { maze, plan, titleId, you } = view;
  const reveal = useJson<Reveal>(`api/mazes/${maze}/reveal?best=0`);
  const map = (
    <MazeMap grid={view} label={t('closedMap')} rooms={plan && getPlanRooms(plan)} snapshot={reveal}>
      {reveal && <RouteLine grid={view} positions={getRoutePositions(reveal.plan, reveal.route)} />}
    </MazeMap>
  );
  return (
    <>
      <Overview view={view} map={map}>
        <p role="status">
          <b>{t('closed')}</b>{' '}
          {joinSentences(
            you?.best && t('youScored', { result: you.best.points ?? you.best.score }),
            reveal?.route && t('bestRoute', { directions: formatDirections([...reveal.route] as Direction[]) }),
          )}
        </p>
        <Standing view={view} />
        <a class="button primary" href={`m/${DAILY_CODE}`}>
          {t('playToday')}
        </a>
        {parseDailyDate(maze) && <PracticeButton maze={maze} />}
        <a class="button" href={`board/${maze}`}>
          {t('seeFinalBoard')}
        </a>
      </Overview>
      {you?.trails?.some((trail) => trail.length > 1) && <Review view={view} />}
      {plan?.clues && <ProofStepper plan={plan} />}
      <ul class="cards revealed">
        {plan?.rooms.map(({ id, penalty, description }, position) => {
          const deathCount = reveal?.graves[position] ?? 0;
          return (
            <li key={id} class="card">
              <p class="eyebrow">
                {describePosition(view, position)} <bdi>{formatPenalty(penalty)}</bdi>
              </p>
              <p class="prose" dir="auto">
                {getDescription({ description, descriptionId: titleId && getTextId(description) })}
              </p>
              {deathCount > 0 && <p class="problem">{t('deathCount', { deathCount })}</p>}
            </li>
          );
        })}
      </ul>
    </>
  );
}
