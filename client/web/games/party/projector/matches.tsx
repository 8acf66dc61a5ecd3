import type { VNode } from 'preact';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { MatchTables } from './match-tables.tsx';
import { Codes, Duels } from './races.tsx';
import { TeamRace } from './team-race.tsx';

/** The matches of the latest round. `isNarrow` leaves room for the standings beside them. */
export function Matches({ view, isNarrow }: { view: PartyView; isNarrow?: boolean }): VNode {
  if (view.game === 'duel') return <Duels view={view} isNarrow={isNarrow} />;
  if (view.game === 'team') return <TeamRace view={view} />;
  return view.game === 'code' ? <Codes view={view} /> : <MatchTables view={view} />;
}
