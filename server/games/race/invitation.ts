import { INVITATION_COMMANDS, type InvitationView, type RaceView } from '../../../shared/games/race/protocol.ts';
import { createViewProjection, SPECTATOR_ID, type Topic } from '../../engine/broadcast/topic.ts';
import { createNotFoundRefusal, type Game, type Workers } from '../../engine/registry/game.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { MatchGame } from '../../matches/match-game.ts';
import type { Services } from '../../services/services.ts';

/** A summary of a race's spectator view, under a subscription of its own that is not presence. */
export function createInvitationGame(services: Services, { matches, workers: raceWorkers }: MatchGame): Game {
  async function readInvitation(db: Database, code: string): Promise<InvitationView | undefined> {
    const snapshot = await matches.find(db, code);
    if (!snapshot || snapshot.record.seating?.host) return undefined;
    const { phase, players, winner, ending } = matches.buildView(db, snapshot, SPECTATOR_ID) as unknown as RaceView;
    const seats = players.map(({ playerId, name, bot, online }) => ({ playerId, name, bot, online }));
    return { kind: 'invitation', invitation: code, seq: snapshot.seq, phase, players: seats, winner, ending };
  }

  const workers: Workers<'invitation'> = {
    async 'invitation.look'(caller, { invitation }) {
      // It throws if the caller may not see the race.
      await raceWorkers['race.look']?.(caller, { race: invitation } as never);
      const view = await readInvitation(caller.db, invitation);
      if (!view) throw createNotFoundRefusal('race');
      return view;
    },
  };
  const topic = (code: string): Topic => ({
    partition: matches.locate(code).partition,
    event: 'invitation.update',
    async load() {
      const view = await readInvitation(services.db, code);
      return view && createViewProjection(view.seq, () => view);
    },
  });
  return { name: 'invitation', commands: INVITATION_COMMANDS, workers, topic };
}
