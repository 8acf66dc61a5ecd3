import { createViewProjection, type Projection, type Topic } from '../../engine/broadcast/topic.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { isMazeResult, isMazeStep } from '../maze/for-hosts.ts';
import { getPartyPartition, getPhase, isPartyEvent } from './dao/party.ts';
import type { PartySnapshot } from './dao/reader.ts';
import { readOverview } from './overview.ts';
import type { PartyRepository } from './repository.ts';
import { readGroupCheck } from './rounds/hosting.ts';
import { buildJoinView, createViewBuilder } from './views.ts';

/** The larger the party, the less often joins, results and moves are sent. A change of phase is never delayed. */
const RELOAD_MS_PER_MEMBER = 3;
/** Before the first round every join changes every view, and no game depends on it. */
const LOBBY_RELOAD = { msPerMember: 40, maxMs: 2000 };

/**
 * Every present member is subscribed, so some server loads the party after each result and each departure. That load
 * detects that everyone has finished, so that no result has to write a record that other results write too.
 */
export function createPartyTopic(db: Database, parties: PartyRepository, code: string): Topic {
  async function createProjection(snapshot: PartySnapshot): Promise<Projection> {
    const { party, members } = snapshot.stored;
    const overview = await readOverview(db, snapshot.stored, parties.matchGames);
    const checkGroup = await readGroupCheck(db, party);
    return {
      seq: snapshot.seq,
      isVisibleTo: (playerId) => !checkGroup(playerId),
      snapshot: createViewBuilder(snapshot, overview, parties.matchGames, db.now()),
      apply: (_seq, event) => isMazeStep(event) && !isMazeResult(event),
      minReloadMs:
        getPhase(party) === 'waiting'
          ? Math.min(LOBBY_RELOAD.maxMs, members.size * LOBBY_RELOAD.msPerMember)
          : members.size * RELOAD_MS_PER_MEMBER,
      isUrgent: isPartyEvent,
      tracks: (playerId) => members.has(playerId),
      async sweep() {
        // A disconnected member's grace period ends without a commit.
        if (party.open) await parties.advance(code);
      },
    };
  }

  return {
    partition: getPartyPartition(code),
    event: 'party.update',
    async load() {
      const snapshot = await parties.advance(code);
      if (snapshot) return createProjection(snapshot);
      const target = await parties.findByJoinCode(db, code);
      return target && createViewProjection(target.joinSeq, () => buildJoinView(code, target));
    },
  };
}
