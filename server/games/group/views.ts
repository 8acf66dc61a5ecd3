// The only code that turns a group into a view.
import { formatDate } from '../../../shared/engine/days.ts';
import { createRefusal } from '../../../shared/engine/refusal.ts';
import { MEMBER_TABLE_ROWS, UPPER_RANK_COUNT } from '../../../shared/games/group/limits.ts';
import { getPeriodKeys, type Period } from '../../../shared/games/group/periods.ts';
import type { GroupParty, GroupStanding, GroupView } from '../../../shared/games/group/protocol.ts';
import { GROUP_REASONS } from '../../../shared/games/group/reasons.ts';
import type { Topic } from '../../engine/broadcast/topic.ts';
import { createNotFoundRefusal } from '../../engine/registry/game.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { rankRows } from '../../services/leaderboards/leaderboard.ts';
import {
  GROUP,
  type GroupSnapshot,
  getGroupPartition,
  PARTIES_INDEX,
  PARTY_PREFIX,
  readGroup,
} from '../group-records/dao.ts';
import { getPoints, getTotals } from './totals.ts';

/** The latest date on which a subscribed group's tables were reloaded at midnight. */
const TABLE_DATE: Key<string> = 'table-date';

const LISTED_PARTY_COUNT = 100;
/** The larger the group, the less often its tables are sent. */
const RELOAD_MS_PER_MEMBER = 6;

interface ViewBuilder {
  snapshot: GroupSnapshot;
  isVisibleTo(playerId: string): boolean;
  buildView(playerId: string): GroupView;
}

export async function readView(db: Database, code: string, playerId: string): Promise<GroupView> {
  const builder = await readViewBuilder(db, code);
  if (!builder) throw createNotFoundRefusal('group');
  if (!builder.isVisibleTo(playerId)) throw createRefusal(GROUP_REASONS, 'group_members_only');
  return builder.buildView(playerId);
}

export function createGroupTopic(db: Database, code: string): Topic {
  return {
    partition: getGroupPartition(code),
    event: 'group.update',
    async load() {
      const builder = await readViewBuilder(db, code);
      if (!builder) return undefined;
      const { snapshot, isVisibleTo, buildView } = builder;
      const date = formatDate(db.now().wall);
      return {
        seq: snapshot.seq,
        minReloadMs: snapshot.members.size * RELOAD_MS_PER_MEMBER,
        apply: () => false,
        snapshot: buildView,
        isVisibleTo,
        async sweep() {
          // Midnight empties a table without a commit, so one is made.
          const today = formatDate(db.now().wall);
          if (today === date) return;
          await db.transact(getGroupPartition(code), async (tx) => {
            const [group, tableDate] = await tx.get(GROUP, TABLE_DATE);
            if (group && tableDate !== today) tx.put(TABLE_DATE, today);
          });
        },
      };
    },
  };
}

async function readViewBuilder(db: Database, code: string): Promise<ViewBuilder | undefined> {
  const snapshot = await readGroup(db, code);
  if (!snapshot) return undefined;
  const partiesRange = { index: PARTIES_INDEX, join: PARTY_PREFIX, skip: 0, take: LISTED_PARTY_COUNT };
  const { lists } = await db.read(getGroupPartition(code), [], [partiesRange]);
  return createViewBuilder(
    snapshot,
    lists[0].map(({ value }) => value),
    db.now().wall,
  );
}

function createViewBuilder(snapshot: GroupSnapshot, parties: GroupParty[], time: number): ViewBuilder {
  const { seq, code, group, members } = snapshot;
  const { title, season, memberCount, hideLowerRanks, ownerIds } = group;
  const memberIds = new Map([...members].flatMap(([memberId, { playerIds }]) => playerIds.map((id) => [id, memberId])));
  const periodKeys = getPeriodKeys(time);

  function buildTable(period: Period): GroupStanding[] {
    const rows = [...members].map(([memberId, member]) => {
      return { memberId, name: member.name, points: getPoints(getTotals(member, season), period, periodKeys[period]) };
    });
    const unranked = period === 'all' ? rows.filter(({ points }) => points === 0) : [];
    return [
      ...rankRows(
        rows.filter(({ points }) => points !== 0),
        (row) => row,
      ),
      ...unranked,
    ];
  }
  const tables = {
    today: buildTable('today'),
    week: buildTable('week'),
    month: buildTable('month'),
    all: buildTable('all'),
  };

  function buildView(playerId: string): GroupView {
    const isOwner = ownerIds.includes(playerId);
    const memberId = memberIds.get(playerId);
    const selectRows = (period: Period): GroupStanding[] =>
      isOwner ? tables[period] : selectMemberRows(tables[period], memberId, hideLowerRanks);
    return {
      kind: 'group',
      group: code,
      seq,
      title,
      season,
      memberCount,
      hideLowerRanks,
      isOwner,
      memberId,
      isRosterMember: members.get(memberId ?? '')?.loginCode !== undefined,
      standings: selectRows('all'),
      tables: { today: selectRows('today'), week: selectRows('week'), month: selectRows('month') },
      parties,
      ...(isOwner && buildOwnerFields(snapshot)),
    };
  }

  return { snapshot, buildView, isVisibleTo: (playerId) => memberIds.has(playerId) || ownerIds.includes(playerId) };
}

function selectMemberRows(
  table: GroupStanding[],
  memberId: string | undefined,
  hideLowerRanks: boolean,
): GroupStanding[] {
  const rows = hideLowerRanks
    ? table.filter(({ rank = Infinity }) => rank <= UPPER_RANK_COUNT)
    : table.slice(0, MEMBER_TABLE_ROWS);
  const own = table.find((row) => row.memberId === memberId);
  if (!own || rows.includes(own)) return rows;
  return [...rows, hideLowerRanks ? { ...own, rank: undefined } : own];
}

function buildOwnerFields({ group, members }: GroupSnapshot): Pick<GroupView, 'inviteCode' | 'revision' | 'members'> {
  return {
    inviteCode: group.inviteCode,
    revision: group.revision,
    members: [...members].map(([memberId, { name, fullName, loginCode, playerIds }]) => {
      return { memberId, name, fullName, loginCode, isOwner: playerIds.some((id) => group.ownerIds.includes(id)) };
    }),
  };
}
