import './review.css';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { deduce } from '../../../../../shared/games/maze/deduction.ts';
import type { MazeSnapshot } from '../../../../../shared/games/maze/snapshot.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { MapFrame } from '../map/map-frame.tsx';
import { MazeMap } from '../map/maze-map.tsx';
import { getKnownRooms } from '../map/model.ts';
import { RouteLine } from '../map/route-line.tsx';
import { StepMap, StepText } from './step-review.tsx';
import { type StepKind, useReviewedSteps } from './steps.ts';

const t = createTranslator('mazeResult');

const STEP_SIGNS: Record<StepKind, string> = { safe: '✓', hint: '✦', lucky: '!', forced: '?', trap: '✕' };

interface ReviewProps {
  view: MazeView;
  /** The other players, drawn on the map of the whole run. */
  snapshot?: MazeSnapshot;
  /** Shown between the map and the steps. */
  children?: ComponentChildren;
}

/** An ended run on the player's own map, with an explanation of each step. After a death it opens on that life's last trap. */
export function Review({ view, snapshot, children }: ReviewProps): VNode {
  const { kind, you } = view;
  const steps = useReviewedSteps(view);
  const [selectedIndex, setSelectedIndex] = useState(() =>
    kind === 'death' ? steps.findLastIndex(({ wasTrap, life }) => wasTrap && life === you?.lives) : -1,
  );
  const section = useRef<HTMLElement>(null);
  const step = steps[selectedIndex];
  const needlessCount = steps.filter(({ verdict }) => verdict === 'needless').length;
  useLayoutEffect(() => {
    const button = section.current?.querySelector<HTMLElement>('.review-steps [aria-pressed="true"]');
    button?.parentElement?.scrollTo(button.offsetLeft - button.parentElement.clientWidth / 2, 0);
  }, []);

  function toggleStep(index: number): void {
    setSelectedIndex(index === selectedIndex ? -1 : index);
    if (!step) section.current?.scrollIntoView();
  }

  return (
    <section ref={section} class="review" aria-label={t('review')}>
      <MapFrame grid={view} follow={step?.to ?? you?.lastTrail?.at(-1)}>
        {step ? <StepMap evidence={view} step={step} /> : <RunMap view={view} snapshot={snapshot} />}
      </MapFrame>
      {children}
      {steps.length > 0 && (
        <>
          <div class="review-steps">
            {steps.map((candidate, index) => (
              <button
                key={index}
                type="button"
                class={`step-${candidate.kind}`}
                aria-pressed={index === selectedIndex}
                aria-label={t(`step_${candidate.kind}`, { number: index + 1 })}
                onClick={() => toggleStep(index)}
              >
                <small>{index + 1}</small>
                {STEP_SIGNS[candidate.kind]}
              </button>
            ))}
          </div>
          <div class="review-text" aria-live="polite">
            <h2 class={step && `step-${step.kind}`}>
              {step ? t(`step_${step.kind}`, { number: selectedIndex + 1 }) : t('reviewSummary', { needlessCount })}
            </h2>
            {step ? <StepText evidence={view} step={step} /> : <p class="muted">{t('pickStep')}</p>}
          </div>
        </>
      )}
    </section>
  );
}

/** The latest life's route. After a victory, the unexplored rooms that the clues decide are marked. */
function RunMap({ view, snapshot }: Omit<ReviewProps, 'children'>): VNode {
  const isSolved = !!view.you?.best;
  const marks = useMemo(() => {
    if (!isSolved) return {};
    const { traps, safe } = deduce(view);
    return Object.fromEntries([
      ...traps.map((position) => [position, 'trap']),
      ...safe.map((position) => [position, 'safe']),
    ]);
  }, [view.maze, view.map.length, isSolved]);
  return (
    <MazeMap
      grid={view}
      label={t('runMap')}
      rooms={getKnownRooms(view)}
      givenClues={view.givenClues}
      marks={marks}
      snapshot={snapshot}
    >
      <RouteLine grid={view} positions={view.you?.lastTrail ?? []} />
    </MazeMap>
  );
}
