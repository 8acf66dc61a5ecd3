import './graveyard.css';
import type { VNode } from 'preact';
import type { NamedPlayer } from '../../../../../shared/engine/namesakes.ts';
import type { Trail } from '../../../../../shared/games/maze/protocol.ts';
import { Name } from '../../../engine/components/name.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { usePagination } from './use-pagination.tsx';

const t = createTranslator('partyProjector');

const PAGE_SIZE = 2;
const LONG_EPITAPH_LENGTH = 60;

/** A stone for each player who died in the round and has an epitaph. */
export function Graveyard({ fallen, among }: { fallen: Trail[]; among: readonly NamedPlayer[] }): VNode | null {
  const { rows, pageButton } = usePagination(
    fallen.filter(({ description }) => description),
    PAGE_SIZE,
  );
  if (fallen.length === 0) return <p class="muted">{t('noDeaths')}</p>;
  if (rows.length === 0) return null;
  return (
    <section class="party-graveyard">
      <div class="party-caption">
        <h2 class="eyebrow">{t('epitaphs')}</h2>
        {pageButton}
      </div>
      <ul>
        {rows.map((player) => (
          <li key={player.playerId}>
            <Name player={player} among={among} />
            <p dir="auto" class={player.description.length > LONG_EPITAPH_LENGTH ? 'long' : undefined}>
              {player.description}
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}
