// Text descriptions of the map, mostly for screen readers. Each is one or more whole sentences.
import type { Direction } from '../../../../../shared/games/maze/direction.ts';
import { type Grid, getCoordinates } from '../../../../../shared/games/maze/maze.ts';
import { formatList } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { isKnownTrap, type MapClue, type MapRoom, type MapSeat, type Mark } from '../map/model.ts';
import type { RouteWarning } from './route.ts';

const t = createTranslator('mazeMap');

export function joinSentences(...sentences: (string | false | undefined)[]): string {
  return sentences.filter(Boolean).join(' ');
}

/** Returns the message parameters for `position`, counted from 1. */
export function getDisplayCoordinates(grid: Grid, position: number): { row: number; column: number } {
  const { row, column } = getCoordinates(grid, position);
  return { row: row + 1, column: column + 1 };
}

export function describePosition(grid: Grid, position: number): string {
  return t('position', getDisplayCoordinates(grid, position));
}

export function describeTrapClue({ traps, region, owner }: MapClue): string {
  return traps === undefined
    ? t(`hiddenClue_${region}`, { name: owner?.name ?? '' })
    : t(`clue_${region}`, { count: traps });
}

export function describeTreasureDistance(distance: number): string {
  return t('treasureDistance', { distance });
}

export function describeClue(clue: MapClue): string {
  const distance = clue.treasure;
  return joinSentences(describeTrapClue(clue), distance !== undefined && describeTreasureDistance(distance));
}

export function describeDoors({ doors, walls, dark }: MapRoom): string {
  return joinSentences(
    dark && t('room_dark'),
    doors.length > 0 && t(dark ? 'room_knownDoors' : 'room_doors', { directions: formatDirections(doors) }),
    doors.length === 0 && t('room_noDoors'),
    !!walls?.length && t('room_walls', { directions: formatDirections(walls) }),
  );
}

export function describePenalty(room: MapRoom): string {
  const amount = Math.abs(room.penalty);
  if (isKnownTrap(room)) return t('room_trap', { amount });
  return room.penalty === 0 ? t('room_harmless') : t(room.penalty < 0 ? 'room_heals' : 'room_takes', { amount });
}

export function describeMark(mark: Mark | undefined, author?: MapSeat): string {
  return joinSentences(t(`marked_${mark ?? 'none'}`), author && t('markAuthor', { name: author.name }));
}

/** Describes all that the map shows of an explored room. */
export function describeRoom(room: MapRoom): string {
  return joinSentences(
    room.clue && describeClue(room.clue),
    room.treasure !== undefined && t('room_treasure'),
    describePenalty(room),
    describeDoors(room),
  );
}

export function describeWarning(warning: RouteWarning): string {
  if (warning.reason === 'detour') return t('warning_detour', { count: warning.moveCount });
  return 'cost' in warning ? t(`warning_${warning.reason}`, { cost: warning.cost }) : t(`warning_${warning.reason}`);
}

export function formatDirections(directions: readonly Direction[]): string {
  return formatList(directions.map((direction) => t(`direction_${direction}`)));
}
