import './collapsible-list.css';
import type { VNode } from 'preact';
import { createTranslator } from '../i18n/translator.ts';

const t = createTranslator('shell');

interface CollapsibleListProps<Row> {
  rows: readonly Row[];
  shown: number;
  children(rows: Row[]): VNode;
}

/** Renders the first `shown` rows, and the rest collapsed. */
export function CollapsibleList<Row>({ rows, shown, children: renderRows }: CollapsibleListProps<Row>): VNode {
  return (
    <>
      {rows.length > 0 && renderRows(rows.slice(0, shown))}
      {rows.length > shown && (
        <details class="collapsible">
          <summary>{t('moreRows', { count: rows.length - shown })}</summary>
          {renderRows(rows.slice(shown))}
        </details>
      )}
    </>
  );
}
