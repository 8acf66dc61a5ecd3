import type { VNode } from 'preact';
import type { Feedback } from '../../../../../shared/games/race/code.ts';
import { Peg } from '../../race/peg.tsx';

/** An example game, one guess before it is solved. */
const EXAMPLE = ['????', 'bgyp', 'obgr', 'rroy'];
const PEG_INDEXES = [0, 1, 2, 3];

/** A small Mastermind board: the feedback to the player's last guesses, or an example before their first. */
export function CodePicture({ feedback = [] }: { feedback?: Feedback[] }): VNode {
  return (
    <div class="code-picture" aria-hidden="true" dir="ltr" style={{ '--rows': Math.max(4, feedback.length) }}>
      {feedback.length === 0
        ? [...EXAMPLE.join('')].map((color, index) => <Peg key={index} color={color} />)
        : feedback.flatMap(({ exact, misplaced }, row) =>
            PEG_INDEXES.map((index) => (
              <i
                key={`${row} ${index}`}
                class={index < exact ? 'mark exact' : index < exact + misplaced ? 'mark misplaced' : 'mark'}
              />
            )),
          )}
    </div>
  );
}
