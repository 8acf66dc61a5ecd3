import type { VNode } from 'preact';
import { COLORS, PEGS } from '../../../../shared/games/race/code.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { Peg } from './peg.tsx';
import type { GuessEditor } from './use-guess-editor.ts';

const t = createTranslator('race');
const tPegs = createTranslator('racePegs');

/** A click leaves the focus where it was, so that Enter still submits the guess. */
const keepFocus = (event: Event): void => event.preventDefault();

export function Palette({ editor }: { editor: GuessEditor }): VNode {
  const { pegs, addPeg, removePeg, submitGuess } = editor;
  return (
    <div class="race-palette">
      {COLORS.map((color) => (
        <button
          key={color}
          type="button"
          class="quiet"
          aria-label={tPegs(`color_${color}`)}
          onMouseDown={keepFocus}
          onClick={() => addPeg(color)}
        >
          <Peg color={color} />
        </button>
      ))}
      <button type="button" class="take-back" onMouseDown={keepFocus} onClick={removePeg}>
        {t('takeBack')}
      </button>
      <button
        type="button"
        class={pegs.length === PEGS ? 'submit primary' : 'submit'}
        onMouseDown={keepFocus}
        onClick={submitGuess}
      >
        {t('submit')}
      </button>
    </div>
  );
}
