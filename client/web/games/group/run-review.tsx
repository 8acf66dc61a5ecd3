import '../maze/result/review.css';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { MemberRun } from '../../../../shared/games/group/report.ts';
import type { Maze } from '../../../../shared/games/maze/maze.ts';
import { buildEvidence, type Evidence } from '../../../../shared/games/maze/memory.ts';
import { type ReviewedStep, reviewRun } from '../../../../shared/games/maze/review.ts';
import { isConsistent, type Row } from '../../../../shared/games/race/code.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { MapFrame } from '../maze/map/map-frame.tsx';
import { StepMap, StepText } from '../maze/result/step-review.tsx';
import { Code, Pins } from '../race/code.tsx';

const t = createTranslator('groupOwner');

export function StepReview({ evidence, step }: { evidence: Evidence; step: ReviewedStep }): VNode {
  return (
    <>
      <MapFrame grid={evidence}>
        <StepMap evidence={evidence} step={step} />
      </MapFrame>
      <StepText evidence={evidence} step={step} />
    </>
  );
}

/** Opens on the member's first needless risk. */
export function MazeRunReview({ plan, run }: { plan: Maze; run: NonNullable<MemberRun['maze']> }): VNode {
  const evidence = useMemo(() => buildEvidence(plan, run.memory), [run]);
  const steps = useMemo(() => reviewRun(evidence, run.trails), [evidence]);
  const [index, setIndex] = useState(() =>
    Math.max(
      0,
      steps.findIndex(({ verdict }) => verdict === 'needless'),
    ),
  );
  const step = steps[index];
  if (!step) return <p class="muted">{t('noSteps')}</p>;
  return (
    <>
      <div class="row">
        {steps.map(({ verdict }, stepIndex) => (
          <button
            key={stepIndex}
            type="button"
            class={verdict === 'needless' ? 'danger' : undefined}
            aria-pressed={stepIndex === index}
            onClick={() => setIndex(stepIndex)}
          >
            {stepIndex + 1}
            {verdict === 'needless' && '!'}
          </button>
        ))}
      </div>
      <StepReview evidence={evidence} step={step} />
    </>
  );
}

export function CodeRunReview({ guesses }: { guesses: Row[] }): VNode {
  return (
    <ol class="stack group-guesses">
      {guesses.map((row, index) => {
        const contradictedIndex = guesses.slice(0, index).findIndex((earlier) => !isConsistent(row.guess, earlier));
        return (
          <li key={index} class="row">
            <Code code={row.guess} /> <Pins feedback={row} />
            {contradictedIndex >= 0 && (
              <span class="problem">{t('contradiction', { number: contradictedIndex + 1 })}</span>
            )}
          </li>
        );
      })}
    </ol>
  );
}
