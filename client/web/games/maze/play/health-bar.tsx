import './health-bar.css';
import type { VNode } from 'preact';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { LOW_HEALTH } from '../map/tokens.tsx';

const t = createTranslator('mazeRun');

/** A bar without a number, which the caller shows beside it. */
export function HealthBar({ health }: { health: number }): VNode {
  return (
    <span class={health > LOW_HEALTH ? 'health' : 'health low'} role="img" aria-label={t('health')}>
      <span style={{ width: `${health}%` }} />
    </span>
  );
}
