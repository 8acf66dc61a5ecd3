import { useMemo } from 'preact/hooks';
import { type ReviewedStep, reviewRun } from '../../../../../shared/games/maze/review.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';

export type StepKind = 'safe' | 'hint' | 'lucky' | 'forced' | 'trap';

export interface ClassifiedStep extends ReviewedStep {
  kind: StepKind;
}

/** Returns the reviewed steps of every life up to the first victory. Empty in a maze without clues. */
export function useReviewedSteps(view: MazeView): ClassifiedStep[] {
  const { trails = [], hintedRooms = [] } = view.you ?? {};
  return useMemo(
    () => reviewRun(view, trails).map((step) => ({ ...step, kind: classifyStep(step, hintedRooms) })),
    [view.maze, trails.join(';')],
  );
}

function classifyStep({ wasTrap, verdict, to }: ReviewedStep, hintedRooms: number[]): StepKind {
  if (wasTrap) return 'trap';
  if (verdict === 'safe') return hintedRooms.includes(to) ? 'hint' : 'safe';
  return verdict === 'needless' ? 'lucky' : 'forced';
}
