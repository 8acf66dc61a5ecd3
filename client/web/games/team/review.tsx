import './team.css';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { GUESS_FACTOR } from '../../../../shared/games/maze/points.ts';
import type { ReviewEntry } from '../../../../shared/games/team/protocol.ts';
import { announce } from '../../engine/components/announce.ts';
import { formatNumber } from '../../engine/i18n/format.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { MapFrame } from '../maze/map/map-frame.tsx';
import { MazeMap } from '../maze/map/maze-map.tsx';
import { Outline } from '../maze/map/outline.tsx';
import { getDisplayCoordinates } from '../maze/playfield/descriptions.ts';
import { buildMapModel, getMapSeat, type StartedView } from './map-model.ts';
import { TeamRoster } from './roster.tsx';

const t = createTranslator('team');

interface TeamReviewProps {
  view: StartedView;
  action?: ComponentChildren;
  /** Set below another page's own heading. */
  isEmbedded?: boolean;
}

/** The result, the solved map, and who proved what. Selecting an entry highlights its room and its clues. */
export function TeamReview({ view, action, isEmbedded }: TeamReviewProps): VNode {
  const Heading = isEmbedded ? 'h2' : 'h1';
  const { match, result, review = [], lives, guessCount = 0 } = view;
  const [selected, setSelected] = useState<ReviewEntry>();
  const title = result ? t('resultTitle', { count: result.points }) : t('unfinishedTitle');
  useEffect(() => void (isEmbedded || announce(title)), []);
  return (
    <div class={isEmbedded ? 'stack team-review' : 'team-run team-review'}>
      <div class="team-heading">
        <Heading>{title}</Heading>
        {result && (
          <p class="muted">
            {t('resultSum', {
              score: formatNumber(result.score, { maximumFractionDigits: 1 }),
              guessCount,
              factor: GUESS_FACTOR,
              lives,
            })}
          </p>
        )}
        <TeamRoster match={match} explorers={view.explorers} />
      </div>
      <MapFrame grid={view}>
        <MazeMap
          grid={view}
          label={t('solutionLabel')}
          rooms={buildMapModel(view, view.solution).rooms}
          highlightedClues={selected?.clues}
          overlay={
            selected && (
              <Outline grid={view} position={selected.position} kind={selected.verdict === 'wrong' ? 'risk' : 'clue'} />
            )
          }
        />
      </MapFrame>
      <div class="stack">
        {action}
        {review.length > 0 && <h2>{t('reviewTitle')}</h2>}
        <ol class="team-entries">
          {review.map((entry, index) => (
            <li key={index} style={{ '--seat': getMapSeat(match, entry.seat).colour }}>
              <button
                type="button"
                class={entry.verdict}
                aria-pressed={entry === selected}
                onClick={() => setSelected(entry)}
              >
                {t(getVerdictKey(entry), {
                  name: getMapSeat(match, entry.seat).name,
                  ...getDisplayCoordinates(view, entry.position),
                })}
              </button>
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}

type VerdictKey = `verdict_${'unproved' | 'lucky' | 'fell' | `${'proved' | 'wrong'}_${ReviewEntry['mark']}`}`;

function getVerdictKey({ verdict, mark, action }: ReviewEntry): VerdictKey {
  if (verdict === 'wrong' && action === 'entered') return 'verdict_fell';
  return verdict === 'proved' || verdict === 'wrong' ? `verdict_${verdict}_${mark}` : `verdict_${verdict}`;
}
