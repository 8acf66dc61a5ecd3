export interface Evaluation {
  fitness: number;
  /** Ends the search. */
  isGoal: boolean;
}

/**
 * Keeps each mutation that is at least as fit. Returns the first goal, or undefined after `maxIdleSteps` consecutive
 * mutations without improvement.
 */
export function runHillClimb<State>(
  initial: State,
  mutate: (state: State) => State,
  evaluate: (state: State) => Evaluation,
  maxIdleSteps: number,
): State | undefined {
  let best = { state: initial, ...evaluate(initial) };
  for (let idleSteps = 0; idleSteps < maxIdleSteps && !best.isGoal; ) {
    const state = mutate(best.state);
    const { fitness, isGoal } = evaluate(state);
    idleSteps = fitness > best.fitness ? 0 : idleSteps + 1;
    if (isGoal || fitness >= best.fitness) best = { state, fitness, isGoal };
  }
  return best.isGoal ? best.state : undefined;
}
