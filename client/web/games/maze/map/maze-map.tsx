import './map.css';
import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { type Grid, listPositions } from '../../../../../shared/games/maze/maze.ts';
import { START_POSITION } from '../../../../../shared/games/maze/run.ts';
import { ICONS } from '../../../engine/components/icon.tsx';
import { CELL_SIZE, getRoomCentre, getRoomTransform } from './geometry.ts';
import {
  findClue,
  isKnownTrap,
  listRegionPositions,
  type MapContents,
  type MapRoom,
  type MapSeat,
  type Marks,
} from './model.ts';
import { RoomFace } from './room-face.tsx';
import { Sides } from './sides.tsx';
import { type MapPlayer, Tokens } from './tokens.tsx';

const MARGIN = 8;

/** Without `rooms`, the map is the spectators' bare grid. */
export interface MazeMapProps extends MapContents {
  grid: Grid;
  /** The accessible name. */
  label: string;
  /** A live snapshot, or any part of one. `crowd` and `graves` are counts by position. */
  snapshot?: { players?: readonly MapPlayer[]; crowd?: readonly number[]; graves?: readonly number[] };
  /** The player at whom the light is centred. The default is the entrance. */
  viewer?: MapPlayer;
  marks?: Marks;
  markAuthors?: Readonly<Record<number, MapSeat | undefined>>;
  /** The positions of the clues whose regions are highlighted. */
  highlightedClues?: readonly number[];
  /** Returns the text under a token, which is drawn only if it fits. */
  getCaption?(player: MapPlayer): string;
  /** SVG drawn over the rooms and under their labels and tokens. */
  children?: ComponentChildren;
  /** SVG drawn over the labels. */
  overlay?: ComponentChildren;
  /** Interactive SVG, drawn last. It makes the map a group, instead of an image, for screen readers. */
  controls?: ComponentChildren;
}

export function MazeMap(props: MazeMapProps): VNode {
  const { grid, label, rooms, snapshot = {}, viewer, marks = {}, markAuthors, highlightedClues = [], controls } = props;
  const { players = [], crowd = [], graves = [] } = snapshot;
  const [width, height] = [grid.columns * CELL_SIZE + 2 * MARGIN, grid.rows * CELL_SIZE + 2 * MARGIN];
  const frame = { x: -MARGIN, y: -MARGIN, width, height, rx: 14 };
  const clipId = useId();
  const lightCentre = getRoomCentre(grid, viewer?.position ?? START_POSITION);
  const positions = listPositions(grid);
  const clues = positions.map((position) => findClue(props, position));
  const hasFog = positions.some((position) => !rooms?.[position]);
  const isEntranceEmpty =
    !viewer &&
    !rooms?.[START_POSITION] &&
    !clues[START_POSITION] &&
    !players.some(({ position }) => position === START_POSITION);
  const renderLayer = (renderRoom: (position: number, room?: MapRoom) => ComponentChildren): VNode[] =>
    positions.map((position) => (
      <g key={position} transform={getRoomTransform(grid, position)}>
        {renderRoom(position, rooms?.[position])}
      </g>
    ));

  const drawing = (
    <>
      <pattern id="flags" width="40" height="40" patternUnits="userSpaceOnUse">
        <path d="M0 0h40M0 20h40M10 0v20M30 20v20" stroke="#0002" stroke-width="1.5" />
      </pattern>
      <radialGradient id="glow">
        <stop stop-color="#ffb53d" stop-opacity=".35" />
        <stop offset="1" stop-color="#ff8a1e" stop-opacity="0" />
      </radialGradient>
      <radialGradient id="mist">
        <stop stop-color="#8f8ac4" stop-opacity=".22" />
        <stop offset="1" stop-color="#8f8ac4" stop-opacity="0" />
      </radialGradient>
      <clipPath id={clipId}>
        <rect {...frame} />
      </clipPath>
      <rect class="rock" {...frame} />
      {renderLayer((position, room) => {
        const kind = room ? getTileKind(room) : position === START_POSITION ? 'lit' : rooms ? 'fog' : 'bare';
        return (
          <g key={kind} class={`tile ${kind}`}>
            <rect x="-40" y="-40" width="80" height="80" rx="7" />
            <path d="M-40-40h80v80h-80z" fill="url(#flags)" />
            {kind === 'fog' && <ellipse rx="58" ry="32" transform={`rotate(${position * 67}) translate(0 12)`} />}
            {kind === 'fog' && !marks[position] && (
              <text class={clues[position] && 'beside-clue'} y="10">
                ?
              </text>
            )}
          </g>
        );
      })}
      <g clip-path={`url(#${clipId})`}>
        <circle class="glow" r="140" style={{ transform: `translate(${lightCentre.join('px,')}px)` }} />
      </g>
      {highlightedClues.map((origin, index) => (
        <g key={origin} class={`highlight region-${clues[origin]?.region}`}>
          {listRegionPositions(grid, props, origin).map((position) => {
            // Each further region is inset, so that a room in several shows them all.
            const radius = 40 - 3 * index;
            const bounds = { x: -radius, y: -radius, width: 2 * radius, height: 2 * radius };
            return <rect key={position} transform={getRoomTransform(grid, position)} {...bounds} rx="7" />;
          })}
        </g>
      ))}
      {renderLayer((position, room) => room && <Sides grid={grid} rooms={rooms} position={position} room={room} />)}
      {isEntranceEmpty && (
        <path class="treasure" d={ICONS.flame} transform="translate(29 28) scale(1.75)" fill-rule="evenodd" />
      )}
      {props.children}
      {renderLayer((position, room) => (
        <RoomFace
          room={room}
          clue={clues[position]}
          isClueExhausted={hasFog && listRegionPositions(grid, props, position).every((other) => rooms?.[other])}
          mark={marks[position]}
          markAuthor={markAuthors?.[position]}
          graveCount={graves[position] ?? 0}
        />
      ))}
      <Tokens grid={grid} clues={clues} players={players} viewer={viewer} getCaption={props.getCaption} />
      {renderLayer((position) =>
        crowd[position] ? (
          <g class="crowd">
            <rect x="-20" y="38" width="40" height="14" rx="7" />
            <path d={ICONS.player} transform="translate(-17 39) scale(.5)" />
            <text x="6" y="48.5">
              +{crowd[position]}
            </text>
          </g>
        ) : null,
      )}
      {props.overlay}
    </>
  );
  return (
    <svg
      class={crowd.some(Boolean) ? 'map crowded' : 'map'}
      viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
      role={controls ? 'group' : 'img'}
      aria-label={label}
    >
      {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: nothing in the drawing is focusable. */}
      <g aria-hidden="true">{drawing}</g>
      {controls}
    </svg>
  );
}

function getTileKind(room: MapRoom): string {
  if (isKnownTrap(room)) return 'trap';
  if (room.dark) return 'dark';
  return room.treasure !== undefined ? 'gold' : room.penalty < 0 ? 'spring' : 'lit';
}
