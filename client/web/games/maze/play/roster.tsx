import './lists.css';
import type { VNode } from 'preact';
import type { NamedPlayer } from '../../../../../shared/engine/namesakes.ts';
import type { MazeSnapshot, SeatedPlayer } from '../../../../../shared/games/maze/snapshot.ts';
import { Name } from '../../../engine/components/name.tsx';
import { HealthBar } from './health-bar.tsx';

/** Returns every player in `snapshot`, so that namesakes are tagged consistently in all lists. */
export function listNamedPlayers(snapshot: MazeSnapshot | undefined): NamedPlayer[] {
  return snapshot ? [...snapshot.players, ...snapshot.board, ...snapshot.bots] : [];
}

interface RosterProps {
  players: SeatedPlayer[];
  among: NamedPlayer[];
  showsDescriptions?: boolean;
}

export function Roster({ players, among, showsDescriptions }: RosterProps): VNode {
  return (
    <ul class="roster">
      {players.map((player) => (
        <li key={player.playerId}>
          <Name player={player} among={among} />
          <HealthBar health={player.health} />
          <span translate={false}>{player.health}</span>
          {showsDescriptions && player.description && (
            <p class="muted" dir="auto" translate={false}>
              {player.description}
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
