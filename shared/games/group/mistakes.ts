import type { Maze } from '../maze/maze.ts';
import { buildEvidence, type Evidence } from '../maze/memory.ts';
import { type ReviewedStep, reviewRun } from '../maze/review.ts';
import type { MemberRun } from './report.ts';

export interface CommonMistake {
  memberCount: number;
  /** The step as one of those members took it, with their map. */
  step: ReviewedStep;
  evidence: Evidence;
}

/** Returns the room into which the most members took their first needless risk. */
export function findCommonMistake(plan: Maze, runs: readonly MemberRun[]): CommonMistake | undefined {
  const mistakes = new Map<number, CommonMistake>();
  for (const { maze: run } of runs) {
    if (!run || !plan.clues) continue;
    const evidence = buildEvidence(plan, run.memory);
    const step = reviewRun(evidence, run.trails).find(({ verdict }) => verdict === 'needless');
    if (step) mistakes.set(step.to, { step, evidence, memberCount: (mistakes.get(step.to)?.memberCount ?? 0) + 1 });
  }
  return [...mistakes.values()].sort((a, b) => b.memberCount - a.memberCount)[0];
}
