import { type Clue, countTraps } from '../../../../../shared/games/maze/clues.ts';
import { DIRECTIONS, type Direction } from '../../../../../shared/games/maze/direction.ts';
import type { Fairness } from '../../../../../shared/games/maze/fairness.ts';
import { type Grid, getCoordinates } from '../../../../../shared/games/maze/maze.ts';
import { START_POSITION } from '../../../../../shared/games/maze/run.ts';
import { formatList } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import {
  type Coordinates,
  type Draft,
  getDraftRoom,
  getPassage,
  getTreasurePosition,
  type Passage,
  toMaze,
} from './draft.ts';
import { isNegative, stripMinus } from './numbers.ts';

const t = createTranslator('editor');

/** Returns the one-based `row` and `column` parameters of a message. */
export function getCell(grid: Grid, position: number): Coordinates {
  const { row, column } = getCoordinates(grid, position);
  return { row: row + 1, column: column + 1 };
}

export function describePassage(direction: Direction, passage: Passage): string {
  return t('passageLabel', { direction: t(`direction_${direction}`), passage: t(`passage_${passage}`) });
}

/** Lists what the map shows of a room, for screen readers. */
export function describeRoom(draft: Draft, position: number, clue: Clue | undefined, isReachable: boolean): string {
  const { penalty, dark, given } = getDraftRoom(draft, position);
  const amount = stripMinus(penalty);
  const passages = DIRECTIONS.map((direction) => {
    const passage = getPassage(draft, position, direction);
    return passage && passage !== 'wall' && describePassage(direction, passage);
  });
  const items = [
    t('roomHeading', getCell(draft, position)),
    position === START_POSITION && t('featureEntrance'),
    position === getTreasurePosition(draft) && t('featureTreasure'),
    dark && t('featureDark'),
    amount ? t(isNegative(penalty) ? 'featureHeals' : 'featureTakes', { amount }) : t('featureNoAmount'),
    clue && t(`featureClue_${clue.region}`, clue),
    clue && given && t('featureGiven'),
    ...passages,
    !isReachable && t('featureUnreachable'),
  ];
  return items.filter(Boolean).join('; ');
}

export function describeFairness(draft: Draft, fairness: Fairness): string {
  if (fairness.fair) return t('fairReason', { traps: countTraps(toMaze(draft)) ?? 0, par: fairness.par });
  if (fairness.reason === 'health') return t('unfairHealth');
  if (fairness.guesses.length === 0) return t('unfairDeadEnd');
  const cells = fairness.guesses.map((position) => t('cell', getCell(draft, position)));
  return t('unfairGuess', { rooms: formatList(cells, 'disjunction') });
}

/** Formats `EES` as "east ×2, south". */
export function describeRoute(route: string): string {
  const segments = (route.match(/(.)\1*/g) ?? []).map((segment) => {
    const direction = t(`direction_${segment[0] as Direction}`);
    return segment.length > 1 ? `${direction}\u00a0×${segment.length}` : direction;
  });
  return formatList(segments, 'unit');
}
