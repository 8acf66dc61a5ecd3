// Format 3 describes a round of matches of any game by its draw, and gives every member a seed.
import type { Key } from '../../engine/transactions/records.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';
import { decodeSoloTable, encodeSoloTable } from '../../games/party/dao/draws.ts';
import type { MigrationContext } from '../context.ts';
import { readRecords } from '../read-records.ts';
import { convertHostedRace, type HostedMove } from './races.ts';

interface Party {
  played: ('maze' | 'code' | 'duel')[];
  open?: object;
}

interface Member {
  seed?: string;
}

interface Draw {
  seed: string;
  startedAt: number;
  pairs?: string[][];
  bye?: string;
}

const PARTY: Key<Party> = 'party';

/** Only format 3 has this record, so it also marks a party as migrated. */
const REPORTED_ROUND_COUNT: Key<number> = 'reported';

export async function migrateParties({ db, store, forEachPartition }: MigrationContext): Promise<void> {
  await forEachPartition('party', async (partition) => {
    const records = await readRecords<unknown>(store, partition, '');
    await db.transact(partition, async (tx) => {
      const [party, reportedCount] = await tx.get(PARTY, REPORTED_ROUND_COUNT);
      if (!party || reportedCount !== undefined) return;
      // Rounds that ended under format 2 emit no result event.
      tx.put(REPORTED_ROUND_COUNT, party.played.length - (party.open ? 1 : 0));
      const members = selectRecords<Member>(records, /^member\/(.+)$/);
      const draws = selectRecords<Draw>(records, /^(\d+)\/draw$/);
      migrateMembers(tx, members);
      for (const [round, { pairs, ...draw }] of draws) {
        tx.put(`${round}/draw`, { ...draw, game: 'race', format: pairs ? 'cup' : 'code', tables: pairs });
      }
      for (const [key, moves] of selectRecords<HostedMove[]>(records, /^(\d+\/race\/.+)$/)) {
        tx.put(key, undefined);
        const [round = '', , table = ''] = key.split('/');
        const draw = draws.get(round);
        if (!draw) continue;
        const seed = (!draw.pairs && members.get(decodeSoloTable(table))?.seed) || table;
        tx.put(`${round}/${table}/match`, convertHostedRace(draw, { seed, seatCount: draw.pairs ? 2 : 1 }, moves));
      }
    });
  });
}

/** Returns the records whose keys match `pattern`, by its first group. */
function selectRecords<Value>(records: [string, unknown][], pattern: RegExp): Map<string, Value> {
  return new Map(
    records.flatMap(
      ([key, value]) =>
        pattern
          .exec(key)
          ?.slice(1, 2)
          .map((id) => [id, value as Value]) ?? [],
    ),
  );
}

/** A member without a seed had their table's name as one, so an untouched race keeps its secret. */
function migrateMembers(tx: Transaction, members: Map<string, Member>): void {
  for (const [playerId, member] of members) {
    if (member.seed) tx.put(`dealt/${member.seed}`, true);
    else tx.put(`member/${playerId}`, { ...member, seed: encodeSoloTable(playerId) });
  }
}
