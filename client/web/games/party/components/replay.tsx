import './replay.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Grid } from '../../../../../shared/games/maze/maze.ts';
import type { Reveal, Trail } from '../../../../../shared/games/maze/protocol.ts';
import { getInitial, getPlayerColour } from '../../../engine/components/name.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { getRoomCentre } from '../../maze/map/geometry.ts';
import { MazeMap } from '../../maze/map/maze-map.tsx';
import { getPlanRooms } from '../../maze/map/model.ts';
import { getRoutePositions, RouteLine } from '../../maze/map/route-line.tsx';

const t = createTranslator('party');

const STEP_MS = 650;
const MAX_REPLAY_MS = 9000;
/** A trail's maximum offset from room centres, and the angle that distributes any number of offsets evenly. */
const MAX_OFFSET = 16;
const GOLDEN_ANGLE = 2.39996;

/** The whole maze. Everyone walks their trail at once, and then the best route is drawn. */
export function Replay({ reveal, trails }: { reveal: Reveal; trails: readonly Trail[] }): VNode {
  const { plan, route, graves } = reveal;
  const steps = Math.max(0, ...trails.map(({ positions }) => positions.length));
  const stepMs = Math.min(STEP_MS, MAX_REPLAY_MS / steps);
  const [step, setStep] = useState(matchMedia('(prefers-reduced-motion)').matches ? Infinity : 0);
  const isDone = step >= steps;
  useEffect(() => {
    if (isDone) return;
    const timer = setTimeout(() => setStep(step + 1), stepMs);
    return () => clearTimeout(timer);
  }, [step, isDone]);

  const deadliest = findDeadliestPosition(reveal);
  const lanes = trails.map((trail, index) => ({ trail, points: getTrailPoints(plan, trail, index, trails.length) }));
  return (
    <MazeMap grid={plan} label={t('replayLabel')} rooms={getPlanRooms(plan)} snapshot={{ graves }}>
      {deadliest !== undefined && (
        <g class="party-deadly" transform={`translate(${getRoomCentre(plan, deadliest)})`}>
          <rect x="-41" y="-41" width="82" height="82" rx="8" />
        </g>
      )}
      <g class="party-trails" style={{ '--step': `${stepMs}ms`, '--many': trails.length }}>
        {lanes.map(({ trail, points }) => (
          <polyline
            key={trail.playerId}
            points={points.join(' ')}
            pathLength="1"
            style={{ stroke: getPlayerColour(trail.playerId), strokeDashoffset: 1 - getWalkedFraction(trail, step) }}
          />
        ))}
        {!isDone &&
          lanes.map(({ trail, points }) => (
            <g
              key={trail.playerId}
              style={{ transform: `translate(${(points[step] ?? points.at(-1))?.join('px,')}px)` }}
            >
              <circle r="8" fill={getPlayerColour(trail.playerId)} />
              <text y="3.5">{getInitial(trail.name)}</text>
            </g>
          ))}
      </g>
      {isDone && (
        <g class="party-best">
          <RouteLine grid={plan} positions={getRoutePositions(plan, route)} />
          <RouteLine grid={plan} positions={getRoutePositions(plan, route)} />
        </g>
      )}
    </MazeMap>
  );
}

/** Returns the position with the most deaths, or undefined if nobody died. */
export function findDeadliestPosition({ graves }: Reveal): number | undefined {
  const maxDeaths = Math.max(0, ...graves);
  return maxDeaths > 0 ? graves.indexOf(maxDeaths) : undefined;
}

/** Returns a trail's points, offset so that it does not cover the others. */
function getTrailPoints(grid: Grid, { positions }: Trail, index: number, trailCount: number): number[][] {
  const distance = MAX_OFFSET * Math.sqrt((index + 0.5) / trailCount);
  const angle = (index + 0.4) * GOLDEN_ANGLE;
  return positions.map((position) => {
    const [x, y] = getRoomCentre(grid, position);
    return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
  });
}

/** A bump into a wall takes a step and adds no length. */
function getWalkedFraction({ positions }: Trail, step: number): number {
  const countDoors = (part: number[]): number =>
    part.filter((position, index) => index > 0 && position !== part[index - 1]).length;
  return countDoors(positions.slice(0, step + 1)) / (countDoors(positions) || 1);
}
