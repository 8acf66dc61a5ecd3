import './sheet.css';
import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Feedback, MAX_GUESSES } from '../../../../shared/games/race/code.ts';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { Name } from '../../engine/components/name.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { Code, HIDDEN_CODE, Pins } from './code.tsx';
import type { RacePlayer } from './players.ts';
import { Rating } from './rating.tsx';

const t = createTranslator('race');

const TURNS = [...Array(MAX_GUESSES).keys()];

interface FeedbackSheetProps {
  feedback: readonly Feedback[];
  /** The guesses' colours, and any guess that has no answer yet. Without them, the pegs are hidden. */
  guesses?: string[];
  /** The pegs of the guess that is being entered. */
  draft?: string;
  class?: string;
  /** The heading. */
  children: ComponentChildren;
}

/** One player's ten rows. It fills the box that it is given. */
function FeedbackSheet({ feedback, guesses, draft, class: className = '', children }: FeedbackSheetProps): VNode {
  const rows = guesses ?? feedback.map(() => HIDDEN_CODE);
  const currentTurn = draft === undefined ? undefined : rows.length;
  return (
    <section class={`race-sheet ${className}`}>
      <h2>{children}</h2>
      <ol ref={useSizeVariables()}>
        {TURNS.map((turn) => (
          <li
            key={turn}
            class={feedback[turn] ? 'answered' : rows[turn] && 'pending'}
            aria-current={turn === currentTurn}
            aria-hidden={turn >= rows.length && turn !== currentTurn}
          >
            <small class="muted">{turn + 1}</small>
            <Code code={(turn === currentTurn ? draft : rows[turn]) ?? ''} />
            <Pins feedback={feedback[turn]} />
          </li>
        ))}
      </ol>
    </section>
  );
}

type SheetProps = { view: RaceView; player: RacePlayer } & Pick<FeedbackSheetProps, 'guesses' | 'draft'>;

/** The sheet of one of a race's players. It is the viewer's own if it has colours. */
export function Sheet({ view, player, guesses, draft }: SheetProps): VNode {
  const { feedback, rating, wins } = player;
  const hasScore = view.phase !== 'over' && view.players.some((other) => other.wins > 0);
  const isAway = !player.online && view.phase !== 'over';
  const detail = rating ? <Rating {...rating} /> : hasScore && t('winCount', { count: wins });
  return (
    <FeedbackSheet feedback={feedback} guesses={guesses} draft={draft} class={guesses ? 'own' : isAway ? 'away' : ''}>
      <Name player={player} among={view.players} />
      <small class={isAway ? 'errorNotice' : 'muted'}>{isAway ? t('away') : detail}</small>
    </FeedbackSheet>
  );
}

/** Sets the CSS variables `--width` and `--height` on an element, since older browsers have no container units. */
function useSizeVariables(): RefObject<HTMLOListElement | null> {
  const ref = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    function updateSize(): void {
      element?.style.setProperty('--width', `${element.clientWidth}px`);
      element?.style.setProperty('--height', `${element.clientHeight}px`);
    }
    updateSize();
    const observer = new ResizeObserver(updateSize);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return ref;
}
