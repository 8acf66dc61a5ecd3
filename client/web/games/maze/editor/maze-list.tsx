import type { VNode } from 'preact';
import { CollapsibleList } from '../../../engine/components/collapsible-list.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('editor');

interface Row {
  key: string;
  title: string;
  detail: string;
  onOpen(): void;
  onDiscard?(): void;
}

/** A card of mazes, published or not. An empty one is not shown. */
export function MazeList({ heading, rows }: { heading: string; rows: Row[] }): VNode | null {
  if (rows.length === 0) return null;
  return (
    <section class="card editor-list" aria-label={heading}>
      <h2 class="eyebrow">{heading}</h2>
      <CollapsibleList rows={rows} shown={2}>
        {(visibleRows) => (
          <ul>
            {visibleRows.map(({ key, title, detail, onOpen, onDiscard }) => (
              <li key={key}>
                <button type="button" class="quiet" translate={false} onClick={onOpen}>
                  <bdi>{title}</bdi>
                  <small>{detail}</small>
                </button>
                {onDiscard && (
                  <button type="button" class="quiet" aria-label={t('discardLabel', { title })} onClick={onDiscard}>
                    {t('discard')}
                  </button>
                )}
              </li>
            ))}
          </ul>
        )}
      </CollapsibleList>
    </section>
  );
}
