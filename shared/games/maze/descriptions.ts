import { pickRandom, type Random } from '../../engine/random.ts';
import { isTrap } from './clues.ts';
import type { Difficulty, Maze, Room } from './maze.ts';
import { START_POSITION } from './run.ts';
import { INTRODUCTIONS, ROOM_TEXTS, TITLES } from './texts.ts';

const MIN_HARSH_PENALTY = 4;

/** Returns `layout` with a title and descriptions. The title is public, so it is independent of the layout. */
export function addTexts(layout: Maze, difficulty: Difficulty, random: Random): Maze {
  const usedTexts = new Set<string>();
  const rooms = layout.rooms.map((room, position) => {
    const texts: readonly string[] = ROOM_TEXTS[getRoomKind(room, position)];
    const unusedTexts = texts.filter((text) => !usedTexts.has(text));
    const description = pickRandom(random, unusedTexts);
    usedTexts.add(description);
    return { ...room, description };
  });
  return { ...layout, title: pickRandom(random, TITLES), description: INTRODUCTIONS[difficulty], rooms };
}

function getRoomKind(room: Room, position: number): keyof typeof ROOM_TEXTS {
  if (position === START_POSITION) return 'start';
  if (room.treasure !== undefined) return 'treasure';
  if (isTrap(room)) return 'trap';
  if (room.dark) return 'dark';
  if (room.penalty < 0) return 'spring';
  return room.penalty >= MIN_HARSH_PENALTY ? 'harsh' : 'mild';
}
