import './team-emblem.css';
import type { VNode } from 'preact';
import { ICONS } from '../../../engine/components/icon.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('party');

/** The two lists have coprime lengths, so the first 56 teams all differ. */
const COLOURS = ['#ff8a75', '#8fd3ff', '#ffd84d', '#8be3a0', '#d9a6ff', '#ffb066', '#6fe3d8', '#ffa6d0'];
const EMBLEMS = {
  crown: ICONS.crown,
  moon: 'M15 2a10 10 0 1 0 7 14A9 9 0 0 1 15 2',
  star: 'm12 1 3.3 7.2 7.7.9-5.7 5.3 1.5 7.6-6.8-3.8L5.2 22l1.5-7.6L1 9.1l7.7-.9z',
  flame: ICONS.flame,
  gem: 'M6 3h12l5 7-11 12L1 10z',
  heart: ICONS.heart,
  bolt: 'M14 1 3 14h7l-1 9 12-14h-8z',
};

export function getTeamColour(number: number): string {
  return COLOURS[(number - 1) % COLOURS.length] ?? '';
}

/** A team's shield, in its colour. */
export function TeamEmblem({ number }: { number: number }): VNode {
  const names = Object.keys(EMBLEMS) as (keyof typeof EMBLEMS)[];
  const emblem = names[(number - 1) % names.length] ?? 'crown';
  return (
    <svg class="party-emblem" viewBox="0 0 40 46" role="img" aria-label={t('teamEmblem', { number, emblem })}>
      <path d="M2 2h36v22c0 11-9 17-18 20C11 41 2 35 2 24z" fill={getTeamColour(number)} />
      <path d={EMBLEMS[emblem]} transform="translate(8 9)" fill-rule="evenodd" />
    </svg>
  );
}
