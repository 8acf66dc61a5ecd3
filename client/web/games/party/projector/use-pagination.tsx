import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('partyProjector');

const PAGE_MS = 7000;

/** Paginates `all`, since a projector is not scrolled. Pages advance on a timer until the button is pressed. */
export function usePagination<Row>(all: readonly Row[], size: number): { rows: Row[]; pageButton?: VNode } {
  const [{ advanceCount, isManual }, setState] = useState({ advanceCount: 0, isManual: false });
  const pages = Math.ceil(all.length / size);
  useEffect(() => {
    if (isManual || pages < 2) return;
    const timer = setTimeout(() => setState({ advanceCount: advanceCount + 1, isManual }), PAGE_MS);
    return () => clearTimeout(timer);
  }, [advanceCount, pages]);

  const page = advanceCount % pages || 0;
  const pageButton = (
    <button type="button" class="quiet" onClick={() => setState({ advanceCount: advanceCount + 1, isManual: true })}>
      {t('page', { page: page + 1, pages })}
    </button>
  );
  return { rows: all.slice(page * size, (page + 1) * size), pageButton: pages > 1 ? pageButton : undefined };
}
