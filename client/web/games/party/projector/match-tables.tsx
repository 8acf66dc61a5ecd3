import type { VNode } from 'preact';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { Name } from '../../../engine/components/name.tsx';
import { Tiles } from './tiles.tsx';

/** The tables of a round of an application's own game, with the points of those that have finished. */
export function MatchTables({ view: { tables = [], standings } }: { view: PartyView }): VNode {
  return (
    <Tiles more={0}>
      {tables.map(({ number, members }) => (
        <li key={number} class={members.every(({ points }) => points !== undefined) ? 'done' : undefined}>
          {members.map((member) => (
            <p key={member.playerId} class="party-seat">
              <Name player={member} among={standings} /> <b>{member.points}</b>
            </p>
          ))}
        </li>
      ))}
    </Tiles>
  );
}
