import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DAY_MS } from '../../../../../shared/engine/days.ts';
import { getDailyCode } from '../../../../../shared/games/maze/codes.ts';
import { getRoom } from '../../../../../shared/games/maze/maze.ts';
import type { Reveal } from '../../../../../shared/games/maze/protocol.ts';
import { FULL_HEALTH } from '../../../../../shared/games/maze/run.ts';
import { Name } from '../../../engine/components/name.tsx';
import { formatDuration, formatOrdinal } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { useJson } from '../../../engine/session/use-json.ts';
import { getRoutePoints } from '../map/geometry.ts';
import { MapFrame } from '../map/map-frame.tsx';
import { MazeMap } from '../map/maze-map.tsx';
import { getPlanRooms } from '../map/model.ts';

const t = createTranslator('mazeBoard');

const RUN_COUNT = 5;
const STEP_MS = 900;
/** For how many steps a finished run stays on the screen. */
const PAUSE_STEPS = 3;

/** Yesterday's best runs, replayed one after another. If there were none, it shows `fallback`. */
export function Yesterday({ fallback }: { fallback: VNode }): VNode {
  const { view } = useGame('maze', getDailyCode(client.now() - DAY_MS), { spectate: true });
  const reveal = useJson<Reveal>(view?.closed ? `api/mazes/${view.maze}/reveal?best=${RUN_COUNT}` : undefined);
  return reveal?.trails.length ? <Replay key={reveal.maze} reveal={reveal} /> : fallback;
}

/** Each run uncovers the map as its player did. With reduced motion it starts paused, on the winner's whole run. */
function Replay({ reveal: { plan, trails } }: { reveal: Reveal }): VNode | null {
  const [isPaused, setPaused] = useState(matchMedia('(prefers-reduced-motion)').matches);
  const [{ run, step }, setCursor] = useState({ run: 0, step: isPaused ? Infinity : 0 });
  const trail = trails[run];
  useEffect(() => {
    if (isPaused || !trail) return;
    const isOver = step >= trail.positions.length + PAUSE_STEPS;
    const next = isOver ? { run: (run + 1) % trails.length, step: 0 } : { run, step: step + 1 };
    const timer = setTimeout(() => setCursor(next), STEP_MS);
    return () => clearTimeout(timer);
  }, [run, step, isPaused]);
  if (!trail) return null;

  const { positions, rank = run + 1, score, points = score ?? 0, ms } = trail;
  const visited = positions.slice(0, step + 1);
  const isComplete = visited.length === positions.length;
  const health = visited
    .slice(1)
    .reduce((remaining, position) => Math.min(FULL_HEALTH, remaining - getRoom(plan, position).penalty), FULL_HEALTH);
  const rooms = getPlanRooms(plan).map((room, position) =>
    isComplete || visited.includes(position) ? room : undefined,
  );
  const position = visited.at(-1) ?? 0;
  return (
    <section class="replay" aria-label={t('yesterdayRuns')}>
      <div class="row">
        <p>
          <span class="eyebrow">{t('yesterdayRank', { rank: formatOrdinal(rank) })}</span>{' '}
          <Name player={trail} among={trails} />{' '}
          <span class="muted">
            {t('pointCount', { points })}
            {ms !== undefined && ` · ${formatDuration(ms)}`}
          </span>
        </p>
        <button type="button" class="quiet" onClick={() => setPaused(!isPaused)}>
          {t(isPaused ? 'play' : 'pause')}
        </button>
      </div>
      <MapFrame grid={plan}>
        <MazeMap grid={plan} label={t('yesterdayMap')} rooms={rooms} viewer={{ ...trail, position, health }}>
          <polyline class="footsteps" points={getRoutePoints(plan, visited)} />
        </MazeMap>
      </MapFrame>
    </section>
  );
}
