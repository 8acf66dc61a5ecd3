import './room-card.css';
import type { VNode } from 'preact';
import type { KnownRoom } from '../../../../../shared/games/maze/memory.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { ClueIcon } from '../map/clue-badge.tsx';
import { isKnownTrap } from '../map/model.ts';
import {
  describePenalty,
  describeTrapClue,
  describeTreasureDistance,
  joinSentences,
} from '../playfield/descriptions.ts';
import { getDescription } from '../view/texts.ts';

const t = createTranslator('mazeRun');

interface RoomCardProps {
  room: KnownRoom;
  isFree: boolean;
  hitWall?: boolean;
  /** The description of the whole maze. */
  introduction?: string;
}

/** The current room as text: its clue, its penalty and its description. */
export function RoomCard({ room, isFree, hitWall, introduction }: RoomCardProps): VNode {
  const { id, penalty, clue } = room;
  return (
    <div class={`card room-card ${isKnownTrap(room) ? 'trapped' : penalty < 0 ? 'heal' : ''}`}>
      {clue && (
        <div class="clue-legend">
          <p>
            <ClueIcon clue={clue} /> {describeTrapClue(clue)}
          </p>
          <p>
            <b class="coin" aria-hidden="true">
              {clue.treasure}
            </b>{' '}
            {describeTreasureDistance(clue.treasure)}
          </p>
        </div>
      )}
      <p class="eyebrow">{joinSentences(hitWall && t('wall'), isFree ? t('freeEntrance') : describePenalty(room))}</p>
      <p key={id} class="prose" dir="auto">
        {getDescription(room)}
      </p>
      {introduction && (
        <p class="muted" dir="auto">
          {introduction}
        </p>
      )}
      {isFree && <p class="muted">{t('wallRule', { penalty })}</p>}
    </div>
  );
}
