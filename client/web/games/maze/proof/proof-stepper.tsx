import './proof.css';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { explainMaze } from '../../../../../shared/games/maze/explanation.ts';
import type { Maze } from '../../../../../shared/games/maze/maze.ts';
import { buildEvidence } from '../../../../../shared/games/maze/memory.ts';
import { getTreasurePosition } from '../../../../../shared/games/maze/paths.ts';
import { createRoomSet } from '../../../../../shared/games/maze/room-set.ts';
import { useKeys } from '../../../engine/browser/keys.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { MapFrame } from '../map/map-frame.tsx';
import { MazeMap } from '../map/maze-map.tsx';
import { getPlanRooms } from '../map/model.ts';
import { ProofMap } from './proof-map.tsx';
import { ProofText } from './proof-text.tsx';

const t = createTranslator('mazeProof');

/** A presenter's remote control sends PageDown and PageUp. */
const KEY_OFFSETS: Record<string, number | undefined> = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** Steps through the solution of a maze with clues, one proved room at a time, and ends on the whole maze. */
export function ProofStepper({ plan }: { plan: Maze }): VNode {
  const steps = useMemo(() => explainMaze(plan), [plan]);
  const [index, setIndex] = useState(0);
  const step = steps[index];
  const moveBy = (offset: number): void => setIndex(Math.max(0, Math.min(steps.length, index + offset)));
  useKeys((key) => {
    const offset = KEY_OFFSETS[key];
    if (offset) moveBy(offset);
    return !!offset;
  });

  const evidence = buildEvidence(plan, { visited: createRoomSet(step?.known ?? []), felt: {} });
  const heading = step ? t('stepHeading', { number: index + 1, count: steps.length }) : t('wholeMaze');
  const trapMarks = Object.fromEntries(step?.traps.map((position) => [position, 'trap' as const]) ?? []);
  const isSolved = steps.at(-1)?.position === getTreasurePosition(plan);
  return (
    <section class="proof-stepper" aria-label={t('solution')}>
      <MapFrame grid={plan} follow={step?.position}>
        {step ? (
          <ProofMap
            evidence={evidence}
            proof={step}
            marks={{ ...trapMarks, [step.position]: 'safe' }}
            label={heading}
          />
        ) : (
          <MazeMap grid={plan} rooms={getPlanRooms(plan)} label={heading} />
        )}
      </MapFrame>
      <div class="stack">
        <div class="row fill">
          <button type="button" aria-disabled={index === 0} onClick={() => moveBy(-1)}>
            {t('previousStep')}
          </button>
          <button type="button" aria-disabled={!step} onClick={() => moveBy(1)}>
            {t('nextStep')}
          </button>
        </div>
        <div class="stack" aria-live="polite">
          <h2>{heading}</h2>
          {step ? (
            <ProofText evidence={evidence} proof={step} position={step.position} />
          ) : (
            <p>{t(isSolved ? 'solved' : 'needsGuess')}</p>
          )}
        </div>
      </div>
    </section>
  );
}
