import './table.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { LadderView } from '../../../../shared/engine/ladder.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { useGame } from '../../engine/session/use-game.ts';
import { RaceClock } from './clock.tsx';
import { Code, PinLegend } from './code.tsx';
import { formatVerdict } from './format.ts';
import { Sheet } from './sheet.tsx';

const t = createTranslator('raceBoard');

const RESULT_SHOWN_MS = 8000;

type LiveRace = LadderView['live'][number];

/** The race with the highest ratings. Once chosen, it is kept until it has ended and its result has been seen. */
export function useFeaturedRace(live: LiveRace[]): string | undefined {
  const sumRatings = ({ players }: LiveRace): number => players.reduce((sum, { rating = 0 }) => sum + rating, 0);
  const best = live.toSorted((a, b) => sumRatings(b) - sumRatings(a))[0]?.code;
  const [selected, setSelected] = useState<string>();
  const hasEnded = !!selected && !live.some(({ code }) => code === selected);
  useEffect(() => {
    if (!selected) setSelected(best);
  }, [selected, best]);
  useEffect(() => {
    if (!hasEnded) return;
    const timer = setTimeout(() => setSelected(undefined), RESULT_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [hasEnded]);
  return selected ?? best;
}

/** The spectator's view, even if this browser's player is seated, so that it is not presence. */
export function FeaturedRace({ race }: { race: string }): VNode {
  const { view } = useGame('race', race, { spectate: true });
  return (
    <section class="featured" aria-label={t('featuredLabel')}>
      <div class="race-bar">
        {view?.secret ? (
          <>
            <p class="verdict">{formatVerdict(view)}</p>
            <Code code={view.secret} />
          </>
        ) : (
          <>
            <p class="eyebrow">{t('featuredHeading')}</p>
            {view && <RaceClock view={view} />}
          </>
        )}
      </div>
      <div class="race-sheets">
        {view?.players.map((player) => (
          <Sheet key={player.playerId} view={view} player={player} />
        ))}
      </div>
      <p class="race-hint muted">
        <PinLegend />
      </p>
    </section>
  );
}
