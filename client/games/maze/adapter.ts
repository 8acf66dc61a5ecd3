import type { View } from '../../../shared/engine/commands.ts';
import { resolveMazeCode } from '../../../shared/games/maze/codes.ts';
import { parseDirection } from '../../../shared/games/maze/direction.ts';
import { getNeighbour, getPosition } from '../../../shared/games/maze/maze.ts';
import type { MazeDetails, MazeView as WireMazeView } from '../../../shared/games/maze/protocol.ts';
import type { Adapter } from '../../engine/adapter.ts';

/** A maze view with the lobby's fields and the map, which the wire leaves out of most moves' answers. */
export type MazeView = WireMazeView & MazeDetails;

declare module '../../engine/adapter.ts' {
  interface CompleteViews {
    maze: MazeView;
  }
}

type Victory = Omit<Extract<WireMazeView, { kind: 'victory' }>, 'kind'>;

const STEP = { field: 'step', read: (view: WireMazeView): number => view.step };

export const mazeAdapter: Adapter = {
  resolveCode: resolveMazeCode,
  complete,
  counters: {
    'maze.enter': { ...STEP, isOwnResult: (_sent, after) => after.kind !== 'lobby' },
    'maze.hint': { ...STEP, isOwnResult: () => false },
    'maze.leave': { ...STEP, isOwnResult: (_sent, after) => after.kind === 'lobby' },
    'maze.move': {
      ...STEP,
      isOwnResult(sent, after: MazeView, before: MazeView) {
        const direction = parseDirection(String(sent.direction));
        if (!direction || before.kind !== 'room' || after.kind === 'lobby') return false;
        const room = after.kind === 'room' ? after.room : after.lastRoom;
        const [from, to] = [getPosition(before, before.room), getPosition(before, room)];
        return to === from ? !room.doors.includes(direction) : to === getNeighbour(before, from, direction);
      },
    },
  },
};

function complete(view: WireMazeView, previous: MazeView | undefined): View {
  if (view.kind !== 'room' || view.map || !previous?.map) return view;
  const { health: _health, score: _score, lastRoom: _lastRoom, ...details } = previous as MazeView & Partial<Victory>;
  const map = previous.map.some(({ id }) => id === view.room.id) ? previous.map : [...previous.map, view.room];
  const you = previous.you && { ...previous.you, moves: previous.you.moves + view.step - previous.step };
  return { ...details, map, you, ...view };
}
