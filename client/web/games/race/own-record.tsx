import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { RaceRecord } from '../../../../shared/games/race/protocol.ts';
import { CollapsibleList } from '../../engine/components/collapsible-list.tsx';
import { Name } from '../../engine/components/name.tsx';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { translateBotName } from './players.ts';
import { Rating, RatingChange } from './rating.tsx';

const t = createTranslator('raceBoard');

const VISIBLE_GAME_COUNT = 5;

/** The viewer's rating and recent games. They are not pushed, so they are fetched again when `gameCount` changes. */
export function OwnRecord({ gameCount }: { gameCount?: number }): VNode | null {
  const [record, setRecord] = useState<RaceRecord>();
  const { run, errorNotice } = useAction();
  useEffect(() => void run(async () => setRecord(await client.send('player.look', {}))), [gameCount]);
  const { rating, recent = [] } = record ?? {};
  // A projector's own player has no games.
  if (!rating && recent.length === 0 && !errorNotice) return null;
  const opponents = recent.flatMap(({ opponent }) => opponent ?? []);
  return (
    <section class="card record">
      <h2 class="eyebrow">{t('ownGames')}</h2>
      {errorNotice}
      {rating && <p class="muted">{t.rich('ownRating', { rating: <Rating {...rating} />, count: rating.games })}</p>}
      {record && !rating && <p class="muted">{t('noRating')}</p>}
      <CollapsibleList rows={recent} shown={VISIBLE_GAME_COUNT}>
        {(part) => (
          <ul>
            {part.map(({ race, result, opponent, guesses, change }) => (
              <li key={race}>
                <a href={`r/${race}`}>
                  <b class="result">{t(`result_${result}`)}</b>
                  {opponent ? (
                    <Name player={translateBotName(opponent)} among={opponents} />
                  ) : (
                    <span class="name">{t('solo')}</span>
                  )}
                  {change === undefined ? (
                    <small class="muted">{t('guessCount', { count: guesses })}</small>
                  ) : (
                    <RatingChange change={change} />
                  )}
                  <b class="go">{t('review')}</b>
                </a>
              </li>
            ))}
          </ul>
        )}
      </CollapsibleList>
    </section>
  );
}
