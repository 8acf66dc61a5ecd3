import './card.css';
import type { VNode } from 'preact';
import { Icon } from '../../engine/components/icon.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';

const t = createTranslator('teamEntry');

/** The front page's entry to team mazes. */
export function TeamCard(): VNode {
  return (
    <a class="card team-card" href="team">
      <span aria-hidden="true">
        <Icon name="player" />
        <Icon name="player" />
        <Icon name="player" />
      </span>
      <b>{t('title')}</b> <span class="muted">{t('summary')}</span>
    </a>
  );
}
