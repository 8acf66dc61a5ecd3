import { type Projection, SPECTATOR_ID, type Topic } from '../engine/broadcast/topic.ts';
import type { PresenceEvent } from '../engine/presence/presence.ts';
import type { Database } from '../engine/transactions/database.ts';
import { ReadCache } from '../engine/transactions/read-cache.ts';
import type { CommandContext } from './commands/context.ts';
import { listPlayersToProbe, setPresence } from './rules/presence.ts';
import { findSeat, isSeated, type SeatedRecord } from './rules/record.ts';
import type { MatchSnapshot } from './rules/views.ts';
import type { MatchEvent } from './storage/match-store.ts';

/** Follows one match by the records in its commits' events. Only a commit without such an event causes a read. */
export function createMatchTopic(db: Database, { store, quickMatch }: CommandContext, code: string): Topic {
  const { name: game, seats } = store.definition;
  const { partition, hosting } = store.locate(code);
  const tracksPresence = seats !== undefined && !hosting;
  let cache = new ReadCache();
  let latest: MatchSnapshot | undefined;

  function createProjection(loaded: MatchSnapshot): Projection {
    let snapshot = loaded;
    let spectatorView: object | undefined;
    const hasSeat = (playerId: string): boolean => findSeat(snapshot.record, playerId) !== undefined;
    return {
      seq: loaded.seq,
      get cache() {
        return cache;
      },
      get probes() {
        return isSeated(snapshot.record) ? listPlayersToProbe(snapshot.record) : undefined;
      },
      tracks: tracksPresence ? hasSeat : undefined,
      apply(seq, unknownEvent) {
        const event = unknownEvent as MatchEvent | PresenceEvent | undefined;
        if (event?.type === 'presence') return !event.playerIds.some(hasSeat);
        if (event?.type !== 'match') return event !== undefined && hosting?.isAffectedBy(event) === false;
        if (event.game !== game || event.code !== code) return true;
        if (event.writerId !== store.writerId) cache = new ReadCache();
        // During a rolling upgrade, another server's record has to be migrated or refused.
        if (event.record.version !== snapshot.record.version) return false;
        snapshot = { code, seq, record: event.record };
        latest = snapshot;
        spectatorView = undefined;
        return 'changed';
      },
      snapshot(playerId) {
        if (!seats || hasSeat(playerId)) return store.buildView(db, snapshot, playerId);
        spectatorView ??= store.buildView(db, snapshot, SPECTATOR_ID);
        return spectatorView;
      },
      sweep: tracksPresence
        ? (isSubscribed) => quickMatch.renew(db, snapshot as MatchSnapshot<SeatedRecord>, isSubscribed)
        : undefined,
    };
  }

  /** Presence never records a player who unsubscribes before their subscription was stored. */
  async function handleDeparture(playerId: string): Promise<void> {
    const hasJustArrived = ({ seating }: SeatedRecord): boolean =>
      seating.seats.some((seat) => seat.playerId === playerId && seat.arrivedAt !== undefined);
    let record = latest?.record as SeatedRecord | undefined;
    if (!record || hasJustArrived(record)) {
      const updated = await store.updateIfExists<SeatedRecord>(db, code, (current, environment) =>
        hasJustArrived(current) ? setPresence(environment, current, playerId, { awaySince: environment.now }) : current,
      );
      record = updated?.record;
    }
    if (record) await quickMatch.release(record, playerId);
  }

  return {
    partition,
    event: `${game}.update`,
    async load() {
      latest = await store.find(db, code);
      return latest && createProjection(latest);
    },
    left: tracksPresence ? handleDeparture : undefined,
    presenceChanged: () => store.find(db, code),
  };
}
