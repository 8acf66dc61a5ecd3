import './rules.css';
import type { VNode } from 'preact';
import { TRAP_PENALTY } from '../../../../../shared/games/maze/clues.ts';
import { REGIONS } from '../../../../../shared/games/maze/maze.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { ClueIcon } from '../map/clue-badge.tsx';
import { describeTrapClue, joinSentences } from '../playfield/descriptions.ts';

const t = createTranslator('mazeRules');

interface RulesProps {
  view: MazeView;
  onLearn?(): void;
}

/** The rules of one maze, which depend on whether it has clues and on its scoring. */
export function Rules({ view: { traps, treasureIsSafe, scoring, guessFactor }, onLearn }: RulesProps): VNode {
  return (
    <>
      <p>{t('goal')}</p>
      {traps === undefined ? (
        <p>{t('withoutClues')}</p>
      ) : (
        <>
          <p>{t('traps', { traps, penalty: TRAP_PENALTY })}</p>
          <ul class="region-legend">
            {REGIONS.map((region) => (
              <li key={region}>
                <ClueIcon clue={{ region, traps: 2 }} /> {describeTrapClue({ region, traps: 2 })}
              </li>
            ))}
          </ul>
          <p>{joinSentences(t('givenClues'), t('coin'), t(treasureIsSafe ? 'treasureSafe' : 'treasureTrapped'))}</p>
          {onLearn && (
            <button type="button" onClick={onLearn}>
              {t('tryGuidedMaze')}
            </button>
          )}
        </>
      )}
      {scoring === 'points' && <p>{joinSentences(t('points'), !!guessFactor && t('guesses', { guessFactor }))}</p>}
      {scoring === 'points' && <p>{t('fairPlay')}</p>}
      <p class="muted">{t(traps === undefined ? 'controls' : 'controlsWithMarks')}</p>
    </>
  );
}

export function HowToPlay({ onClose, ...props }: RulesProps & { onClose(): void }): VNode {
  return (
    <Dialog title={t('title')} onClose={onClose}>
      <Rules {...props} />
    </Dialog>
  );
}
