import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { Icon } from '../../../engine/components/icon.tsx';
import { lazyDialog } from '../../../engine/components/lazy.tsx';
import { formatNumber } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { SymbolIcon } from '../map/symbols.tsx';
import { formatDifficulty, getMazeTitle } from '../view/texts.ts';
import { ClosingTime } from './closing-time.tsx';
import { HealthBar } from './health-bar.tsx';

const t = createTranslator('mazeRun');

const HowToPlay = lazyDialog(async () => (await import('./rules.tsx')).HowToPlay);

interface HudProps {
  view: MazeView & { health: number };
  badge?: ComponentChildren;
  /** Opens the guided maze, if it is available. */
  onLearn?(): void;
}

/** The maze's title, the player's health and deductions, the trap total, and the button for the rules. */
export function Hud({ view, badge, onLearn }: HudProps): VNode {
  const { health, traps, difficulty, guessFactor = 1, you, scoring, kind } = view;
  const [isRulesOpen, setRulesOpen] = useState(false);
  const { lives = 1, guessCount = 0, hintCount = 0, best } = you ?? {};
  const factor = guessFactor ** (guessCount + hintCount);
  const life = best ? kind === 'room' && t('practice') : lives > 1 && t('life', { lives });

  function openTutorial(): void {
    setRulesOpen(false);
    onLearn?.();
  }

  return (
    <div class="hud">
      <h1 dir="auto">{getMazeTitle(view)}</h1>
      {badge ?? (difficulty && <p class="eyebrow">{formatDifficulty(difficulty)}</p>)}
      <button type="button" class="quiet help" aria-label={t('howToPlay')} onClick={() => setRulesOpen(true)}>
        <span aria-hidden="true">?</span>
      </button>
      <div class="gauges">
        <p class="vitals">
          <Icon name="heart" />
          <HealthBar health={health} />
          <b translate={false}>{formatNumber(health)}</b>
        </p>
        {traps !== undefined && (
          <p class="trap-count">
            <SymbolIcon name="trap" /> {t('trapCount', { traps })}
          </p>
        )}
        {scoring === 'points' && life && <p class="life">{life}</p>}
        {factor < 1 && !best && (
          <p class="points-factor problem" title={t('pointsFactor')}>
            ×{formatNumber(factor, { maximumFractionDigits: 2 })}
          </p>
        )}
      </div>
      <ClosingTime view={view} />
      {isRulesOpen && <HowToPlay view={view} onClose={() => setRulesOpen(false)} onLearn={onLearn && openTutorial} />}
    </div>
  );
}
