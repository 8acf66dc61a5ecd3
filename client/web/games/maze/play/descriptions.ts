// Text descriptions of a run, for screen readers.
import { getPosition } from '../../../../../shared/games/maze/maze.ts';
import type { MazeView } from '../../../../games/maze/adapter.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { isKnownTrap } from '../map/model.ts';
import {
  describeClue,
  describeDoors,
  describePosition,
  formatDirections,
  joinSentences,
} from '../playfield/descriptions.ts';
import type { MoveOutcome } from '../playfield/move-effect.tsx';
import { isFreeEntrance, isScoredLife } from '../view/run-status.ts';
import { getDescription } from '../view/texts.ts';

const t = createTranslator('mazeRun');

/** Describes `view`, after the `outcome` of the move that led to it, if any. */
export function describeView(view: MazeView, outcome?: MoveOutcome): string {
  if (view.kind === 'lobby') return t('left');
  const move = outcome && describeOutcome(outcome);
  if (view.kind === 'death') return joinSentences(move, getDescription(view.lastRoom), t('youDied'));
  if (view.kind === 'victory') {
    const points = view.you?.best?.points;
    const result = points !== undefined && t(isScoredLife(view) ? 'pointsEarned' : 'pointsUnchanged', { points });
    return joinSentences(move, t('foundTreasure', { score: view.score }), result);
  }
  const { room, health, traps, givenClues = [] } = view;
  const roomSentences = [
    getDescription(room),
    describePosition(view, getPosition(view, room)),
    isKnownTrap(room) && t('inTrap'),
    room.clue && describeClue(room.clue),
  ];
  return joinSentences(
    move,
    t('healthIs', { health }),
    !outcome && traps !== undefined && t('trapTotal', { traps }),
    !outcome && givenClues.length > 0 && t('givenClueTotal', { count: givenClues.length }),
    ...(outcome?.hitWall ? [] : roomSentences),
    isFreeEntrance(view) && t('freeEntranceAnnouncement'),
    describeDoors(room),
  );
}

function describeOutcome({ direction, healthLost, hitWall }: MoveOutcome): string {
  const change = healthLost > 0 ? 'lost' : healthLost < 0 ? 'gained' : 'same';
  const parameters = { direction: formatDirections([direction]), amount: Math.abs(healthLost), change };
  return t(hitWall ? 'hitWall' : 'moved', parameters);
}
