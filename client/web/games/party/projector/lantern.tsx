import './lantern.css';
import type { VNode } from 'preact';
import { FULL_HEALTH } from '../../../../../shared/games/maze/run.ts';
import { ICONS, Icon } from '../../../engine/components/icon.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('partyProjector');

const LOW_HEALTH = 45;

/** The flame and its light scale with `health`. Without `health` the lantern is unlit. */
export function Lantern({ health }: { health?: number }): VNode {
  const isLow = health !== undefined && health <= LOW_HEALTH;
  return (
    <span class={isLow ? 'party-lantern low' : 'party-lantern'} style={{ '--light': (health ?? 0) / FULL_HEALTH }}>
      <svg viewBox="0 0 40 60" aria-hidden="true">
        <path class="party-glass" d="M8 19h24l-3 32H11z" />
        {health !== undefined && (
          <g class="party-flame">
            <path d={ICONS.flame} transform="translate(8.6 26) scale(.95)" />
          </g>
        )}
        <path class="party-frame" d="M8 19h24l-3 32H11zM16 8a4 4 0 1 1 8 0" />
        <path class="party-cap" d="M4 20 16 8h8l12 12zM9 50h22l2 6H7z" />
      </svg>
      {health !== undefined && <span class="unseen">{t('health', { health })}</span>}
    </span>
  );
}

export function DeathCount({ count }: { count: number }): VNode {
  return (
    <span key={count} class="party-deaths">
      {count > 0 && (
        <>
          <Icon name="grave" />
          <span aria-hidden="true">{count > 1 && count}</span>
          <span class="unseen">{t('deathCount', { count })}</span>
        </>
      )}
    </span>
  );
}
