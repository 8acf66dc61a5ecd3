import type { ComponentChildren, VNode } from 'preact';
import { useTapGuard } from '../../../engine/browser/taps.ts';

interface PuzzleCardProps {
  kind: string;
  /** The difficulty, shown beside `kind`. */
  level?: string;
  title: string;
  picture: ComponentChildren;
  /** Shown while the player has no result. */
  description: string;
  result?: { score: string; rank: string | undefined } | false;
  /** Its buttons. */
  children: ComponentChildren;
}

/** The card of one of today's puzzles. */
export function PuzzleCard({ kind, level, title, picture, description, result, children }: PuzzleCardProps): VNode {
  // "Play" becomes "Share" when the record arrives.
  useTapGuard(!result);
  return (
    <section class="card puzzle" aria-label={kind}>
      <div class="picture">{picture}</div>
      <div class="summary">
        <p class="eyebrow">
          {kind} {level && <span class="level">{level}</span>}
        </p>
        <h2>{result ? result.score : title}</h2>
        <p class="muted">{result ? (result.rank ?? title) : description}</p>
      </div>
      <div class="row fill">{children}</div>
    </section>
  );
}
