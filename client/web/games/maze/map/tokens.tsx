import type { VNode } from 'preact';
import type { NamedPlayer } from '../../../../../shared/engine/namesakes.ts';
import type { Grid } from '../../../../../shared/games/maze/maze.ts';
import { ICONS } from '../../../engine/components/icon.tsx';
import { getInitial, getPlayerColour } from '../../../engine/components/name.tsx';
import { getRoomCentre } from './geometry.ts';
import type { MapClue } from './model.ts';

export interface MapPlayer extends NamedPlayer {
  position: number;
  /** Drawn as a ring. */
  health: number;
  /** Overrides the colour that is derived from `playerId`. */
  colour?: string;
}

export const LOW_HEALTH = 30;

/** A token's width at scale 1. */
const TOKEN_SIZE = 36;

/** A rectangle within a room, by its centre. */
interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The areas for tokens, in a room without and with a clue. */
const FLOOR_AREA: Area = { x: 0, y: 7, width: 76, height: 54 };
const CORNER_AREA: Area = { x: 29, y: -31, width: 42, height: 32 };

interface TokensProps {
  grid: Grid;
  /** Indexed by position. */
  clues: readonly (MapClue | undefined)[];
  players: readonly MapPlayer[];
  viewer?: MapPlayer;
  getCaption?(player: MapPlayer): string;
}

/** The players on the map. Those who share a room shrink to fit it, except the viewer, who keeps half of it. */
export function Tokens({ grid, clues, players, viewer, getCaption }: TokensProps): VNode {
  // A player whose room is hidden from the viewer has a negative position.
  const others = players.filter(({ playerId, position }) => playerId !== viewer?.playerId && position >= 0);

  function renderToken(player: MapPlayer): VNode {
    const occupants = others.filter(({ position }) => position === player.position);
    const roomArea = clues[player.position] ? CORNER_AREA : FLOOR_AREA;
    const isShared = occupants.length > 0 && player.position === viewer?.position;
    const area = isShared ? getHalf(roomArea, player === viewer ? 1 : -1) : roomArea;
    const [x, y] = getRoomCentre(grid, player.position);
    const [offsetX, offsetY, scale] =
      player === viewer
        ? [area.x, area.y, Math.min(1.1, (area.width + 4) / TOKEN_SIZE, area.height / TOKEN_SIZE)]
        : layOutToken(area, occupants.indexOf(player), occupants.length);
    return (
      <g
        key={player.playerId}
        class={player === viewer ? 'token own' : 'token'}
        style={{ transform: `translate(${x + offsetX}px,${y + offsetY}px) scale(${scale})` }}
      >
        <circle r="17" />
        <circle
          class={player.health > LOW_HEALTH ? 'ring' : 'ring low'}
          r="15"
          pathLength="100"
          stroke-dasharray={`${player.health} 100`}
        />
        {player === viewer ? (
          // An icon, because a letter on a disc resembles a clue.
          <path class="figure" d={ICONS.player} transform="translate(-11.4 -12.5) scale(.95)" />
        ) : (
          <>
            <rect
              x="-12"
              y="-12"
              width="24"
              height="24"
              rx={player.bot ? 7 : 12}
              fill={player.colour ?? getPlayerColour(player.playerId)}
            />
            {scale > 0.4 && <text y="5">{getInitial(player.name)}</text>}
          </>
        )}
        {getCaption && occupants.length === 1 && roomArea === FLOOR_AREA && (
          <text class="caption" y="29">
            {getCaption(player)}
          </text>
        )}
      </g>
    );
  }

  return (
    <>
      {others.map(renderToken)}
      {viewer && renderToken(viewer)}
    </>
  );
}

function getHalf(area: Area, side: 1 | -1): Area {
  return { ...area, x: area.x + (side * area.width) / 4, width: area.width / 2 };
}

/** Returns the centre and scale of token `index` in a grid of `count` tokens that fills `area`. */
function layOutToken(area: Area, index: number, count: number): [x: number, y: number, scale: number] {
  const columns = Math.min(count, Math.max(1, Math.round(Math.sqrt((count * area.width) / area.height) + 0.3)));
  const rows = Math.ceil(count / columns);
  const size = Math.min(area.width / columns, area.height / rows, TOKEN_SIZE * 0.9);
  const x = area.x + ((index % columns) - (columns - 1) / 2) * size;
  const y = area.y + (Math.floor(index / columns) - (rows - 1) / 2) * size;
  return [x, y, size / TOKEN_SIZE];
}
