import type { VNode } from 'preact';
import { Icon } from '../../engine/components/icon.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { ClueIcon } from '../maze/map/clue-badge.tsx';
import { SymbolIcon } from '../maze/map/symbols.tsx';
import { SEAT_COLOURS } from './map-model.ts';

const t = createTranslator('team');

export function TeamRules(): VNode {
  const [ownColour, otherColour] = SEAT_COLOURS;
  return (
    <ul class="card team-rules">
      <li>
        <ClueIcon clue={{ region: 'row', traps: 1, owner: { name: '', colour: ownColour } }} />
        <p>{t('ruleClues')}</p>
      </li>
      <li>
        <ClueIcon clue={{ region: 'column', owner: { name: '?', colour: otherColour } }} />
        <p>{t('ruleHidden')}</p>
      </li>
      <li>
        <SymbolIcon name="safe" />
        <p>{t('ruleMarks')}</p>
      </li>
      <li>
        <Icon name="chest" />
        <p>{t('rulePoints')}</p>
      </li>
    </ul>
  );
}
