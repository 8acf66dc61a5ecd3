import type { VNode } from 'preact';
import type { MatchView } from '../../../../shared/engine/match.ts';
import type { TeamBoard } from '../../../../shared/games/team/protocol.ts';
import { Icon } from '../../engine/components/icon.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { getMapSeat } from './map-model.ts';

const t = createTranslator('team');

/** Each seat in the colour of its clues and, once the match has started, with its health and deaths. */
export function TeamRoster({ match, explorers }: { match: MatchView; explorers?: TeamBoard['explorers'] }): VNode {
  return (
    <ul class="team-roster">
      {match.seats.map(({ playerId, online }, seat) => {
        const { name, colour } = getMapSeat(match, seat);
        const explorer = explorers?.[seat];
        const isAway = explorer?.absent || (!online && match.status !== 'over');
        return (
          <li
            key={playerId}
            aria-current={seat === match.seat}
            style={{ '--seat': colour, '--health': explorer?.health }}
          >
            <bdi translate={false}>{name}</bdi>{' '}
            <span>
              {isAway ? t('away') : explorer && <ExplorerState explorer={explorer} />}
              {!!explorer?.deathCount && (
                <span role="img" aria-label={t('deathCount', { count: explorer.deathCount })}>
                  <Icon name="grave" />
                  {explorer.deathCount > 1 && explorer.deathCount}
                </span>
              )}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function ExplorerState({ explorer: { score, health } }: { explorer: TeamBoard['explorers'][number] }): VNode {
  return (
    <span role="img" aria-label={score === undefined ? t('health', { health }) : t('finished', { score })}>
      <Icon name={score === undefined ? 'heart' : 'chest'} />
      {score ?? health}
    </span>
  );
}
