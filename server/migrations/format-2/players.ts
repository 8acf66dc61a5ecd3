import { mapInBatches } from '../../engine/runtime/batches.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import type { MigrationContext } from '../context.ts';
import { readRecords } from '../read-records.ts';
import type { Racer } from './ladder.ts';
import type { MazePlayer, MazeRecord } from './maze.ts';
import { PARTY } from './party.ts';
import { GAME, isHumanSeat } from './race.ts';

const MAX_EARLIER_NAMES = 10;

interface Profile {
  name?: string;
  description?: string;
  earlierNames?: string[];
  kinds?: string[];
  at: number;
}

/** One player's participation in one game. */
interface Participant extends Pick<Profile, 'name' | 'description' | 'at'> {
  playerId: string;
  owns?: boolean;
  day?: string;
}

type ListParticipants = (context: MigrationContext, partition: string) => Promise<Participant[]>;

const PROFILE: Key<Profile> = 'profile';

const LIST_PARTICIPANTS_BY_KIND: Record<string, ListParticipants> = {
  async ladder({ store }, partition) {
    const racers = await readRecords<Racer>(store, partition, 'p/');
    return racers.map(([playerId, { name, at }]) => ({ playerId, name, at }));
  },
  async maze({ db, store }, partition) {
    const [record] = (await db.read(partition, ['maze' as Key<MazeRecord>])).values;
    const day = /^maze:daily-(.+)/.exec(partition)?.[1];
    const players = await readRecords<MazePlayer>(store, partition, 'p/');
    const participants = players.map(([playerId, { name, description, at }]) => {
      return { playerId, name, description, at, day };
    });
    return addOwner(participants, record?.authorId, 0);
  },
  async party({ db, store }, partition) {
    const [party] = (await db.read(partition, [PARTY])).values;
    if (!party) return [];
    const at = party.changedAt;
    const members = await readRecords<Participant>(store, partition, 'member/');
    const participants = members.map(([playerId, { name, description }]) => ({ playerId, name, description, at }));
    return addOwner(participants, party.hostId, at);
  },
  async race({ db }, partition) {
    const [record] = (await db.read(partition, [GAME])).values;
    if (!record) return [];
    const { state, createdAt: at } = record;
    const seated = state.race.seats.filter(isHumanSeat).map(({ playerId, name }) => ({ playerId, name, at }));
    return state.invited ? [...seated, { playerId: state.invited, at }] : seated;
  },
};

/** Format 1 has no partition for a player. Builds each player's profile and index of games from the migrated games. */
export async function buildPlayerRecords(context: MigrationContext): Promise<void> {
  for (const [kind, listParticipants] of Object.entries(LIST_PARTICIPANTS_BY_KIND)) {
    await context.forEachPartition(kind, async (partition) => {
      const participants = await listParticipants(context, partition);
      await mapInBatches(participants, (participant) => addGame(context.db, kind, partition, participant));
    });
  }
}

function addOwner(participants: Participant[], ownerId: string | undefined, at: number): Participant[] {
  if (!ownerId) return participants;
  const owner = { playerId: ownerId, at, ...participants.find(({ playerId }) => playerId === ownerId), owns: true };
  return [owner, ...participants.filter(({ playerId }) => playerId !== ownerId)];
}

async function addGame(db: Database, kind: string, gamePartition: string, participant: Participant): Promise<void> {
  const { playerId, owns, day, at } = participant;
  await db.transact(`player:${playerId}`, async (tx) => {
    const [profile = { at: 0 }] = await tx.get(PROFILE);
    tx.put(PROFILE, { ...mergeName(profile, participant), kinds: [...new Set([...(profile.kinds ?? []), kind])] });
    tx.put(`in/${gamePartition}`, { owns, day });
    tx.index('set', `games/${kind}`, gamePartition, at);
    if (owns) tx.index('set', `own/${kind}`, gamePartition, at);
    if (day) tx.index('set', 'days', gamePartition, Date.parse(day));
  });
}

/** The name with the latest `at` becomes the profile's name, and the others become `earlierNames`. */
function mergeName(profile: Profile, participant: Participant): Profile {
  if (!participant.name) return profile;
  const [newer, older] = participant.at >= profile.at ? [participant, profile] : [profile, participant];
  const names = [...new Set([older.name, ...(profile.earlierNames ?? [])])];
  const earlierNames = names.flatMap((name) => (name && name !== newer.name ? name : []));
  return {
    name: newer.name,
    description: newer.description ?? older.description,
    earlierNames: earlierNames.length > 0 ? earlierNames.slice(0, MAX_EARLIER_NAMES) : undefined,
    at: newer.at,
  };
}
