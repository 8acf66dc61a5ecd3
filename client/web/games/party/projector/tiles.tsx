import './tiles.css';
import type { VNode } from 'preact';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('partyProjector');

const ROWS_PER_COLUMN = 3.5;

interface TilesProps {
  /** Each an `li`. */
  children: VNode[];
  /** How many there is no room for. */
  more: number;
}

/** A tile for each player, as large as their number allows. */
export function Tiles({ children, more }: TilesProps): VNode {
  const columns = Math.max(1, Math.ceil(Math.sqrt(children.length / ROWS_PER_COLUMN)));
  return (
    <div class="party-tiles">
      <ul style={{ '--columns': columns, '--rows': Math.max(1, Math.ceil(children.length / columns)) }}>{children}</ul>
      {more > 0 && <p class="muted">{t('more', { count: more })}</p>}
    </div>
  );
}
