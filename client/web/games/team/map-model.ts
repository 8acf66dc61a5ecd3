// Converts a team's view into what the shared map component draws.
import type { MatchView } from '../../../../shared/engine/match.ts';
import type { ClueView, TeamBoard, TeamView } from '../../../../shared/games/team/protocol.ts';
import { getInitial } from '../../engine/components/name.tsx';
import { formatName } from '../../engine/i18n/format.ts';
import type { MazeMapProps } from '../maze/map/maze-map.tsx';
import type { MapClue, MapRoom, MapSeat } from '../maze/map/model.ts';

export const SEAT_COLOURS = ['#ffd27d', '#8fd3ff', '#e3a6ff', '#a5e887'] as const;

/** The view of a match that has started. */
export type StartedView = TeamView & TeamBoard;

export function hasStarted(view: TeamView): view is StartedView {
  return view.rooms !== undefined;
}

/** The map identifies a seat by its initial. If one is shared, or reads as a clue's digit, every name gets a letter in front. */
export function getMapSeat({ seats }: MatchView, seat: number): MapSeat {
  const names = seats.map(({ name }) => formatName(name));
  const initials = names.map(getInitial);
  const isAmbiguous = new Set(initials).size < names.length || initials.some((initial) => /[\dOI]/.test(initial));
  const name = names[seat] ?? '';
  return { name: isAmbiguous ? `${'ABCD'[seat]} · ${name}` : name, colour: SEAT_COLOURS[seat] ?? '' };
}

type MapModel = Required<Pick<MazeMapProps, 'rooms' | 'givenClues' | 'marks' | 'markAuthors' | 'snapshot'>>;

/** `roomViews` defaults to the opened rooms. A question is drawn over its room's mark. */
export function buildMapModel(view: StartedView, roomViews = view.rooms): MapModel {
  const { match } = view;
  const buildClue = ({ region, clue, ownerSeat }: ClueView): MapClue => ({
    region,
    traps: clue?.traps,
    owner: getMapSeat(match, ownerSeat),
  });
  const rooms: MapRoom[] = [];
  for (const room of roomViews) rooms[room.position] = { ...room, clue: buildClue(room) };
  const signals = [...view.marks, ...view.questions.map((question) => ({ ...question, mark: 'question' as const }))];
  const players = view.explorers.flatMap(({ position, health, absent }, seat) => {
    const { playerId = '', bot } = match.seats[seat] ?? {};
    return absent ? [] : { playerId, bot, position, health, ...getMapSeat(match, seat) };
  });
  return {
    rooms,
    givenClues: view.givenClues.map((clue) => ({ position: clue.position, ...buildClue(clue) })),
    marks: Object.fromEntries(signals.map(({ position, mark }) => [position, mark])),
    markAuthors: Object.fromEntries(signals.map(({ position, seat }) => [position, getMapSeat(match, seat)])),
    snapshot: { players },
  };
}
