// A group's report. Each route needs an owner's token in `Authorization: Bearer`.

import { normaliseCode } from '../../../shared/engine/codes.ts';
import { formatDate } from '../../../shared/engine/days.ts';
import { COUNT_NAMES, type GroupReport, type PartyReport } from '../../../shared/games/group/report.ts';
import { createNotFoundRefusal } from '../../engine/registry/game.ts';
import type { Cell, Reply, Route, RouteCall } from '../../engine/registry/route.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { type GroupSnapshot, readGroup, requireOwner } from '../group-records/dao.ts';
import type { GroupParties } from '../party/for-groups.ts';
import { readResults } from './results.ts';
import { getPoints, getTotals } from './totals.ts';

const RESULT_COLUMNS = ['season', 'date', 'source', 'game', 'party', 'round', 'points', ...COUNT_NAMES] as const;

export function createGroupRoutes(parties: GroupParties): Route[] {
  return [
    createOwnerRoute('report', 1, (snapshot) => ({ json: buildReport(snapshot) })),
    createOwnerRoute('results', 2, async ({ code, members }, { db, query }) => {
      const memberId = query.get('member') ?? '';
      const entries = members.has(memberId) ? await readResults(db, code, memberId) : [];
      return { json: { results: entries.map(({ value }) => value) } };
    }),
    createOwnerRoute('party', 2, async (snapshot, { db, query }) => ({
      json: await readPartyReport(db, parties, snapshot, normaliseCode(query.get('party') ?? '')),
    })),
    createOwnerRoute('results\\.csv', 10, (snapshot, { db }) => ({
      table: { filename: `mazemind-group-${formatDate(db.now().wall)}.csv`, rows: listResultRows(db, snapshot) },
    })),
  ];
}

function createOwnerRoute(
  name: string,
  cost: number,
  answer: (snapshot: GroupSnapshot, call: RouteCall) => Reply | Promise<Reply>,
): Route {
  return {
    path: new RegExp(`^/api/groups/(\\w{1,32})/${name}$`),
    cost,
    async answer(call) {
      const snapshot = await readGroup(call.db, call.code);
      requireOwner(snapshot?.group, call.playerId);
      return answer(snapshot, call);
    },
  };
}

function buildReport({ group, members }: GroupSnapshot): GroupReport {
  return {
    members: [...members].map(([memberId, member]) => {
      const totals = getTotals(member, group.season);
      return { ...totals, memberId, name: member.name, points: getPoints(totals, 'all', '') };
    }),
  };
}

async function readPartyReport(
  db: Database,
  parties: GroupParties,
  { code, members }: GroupSnapshot,
  party: string,
): Promise<PartyReport> {
  const rounds = await parties.readRuns(db, party, code);
  if (!rounds) throw createNotFoundRefusal('party');
  const runsByRound = rounds.map(({ runs }) => new Map(runs.map((run) => [run.memberId, run])));
  return {
    rounds,
    members: [...members].map(([memberId, { name }]) => {
      const runs = runsByRound.flatMap((byMember) => byMember.get(memberId) ?? []);
      const isDone = runs.length === rounds.length && runs.every(({ points }) => points !== undefined);
      const status = runs.length === 0 ? 'notStarted' : isDone ? 'done' : 'tried';
      return { memberId, name, status, points: runs.reduce((sum, { points = 0 }) => sum + points, 0) };
    }),
  };
}

async function* listResultRows(db: Database, { code, members }: GroupSnapshot): AsyncIterable<Cell[]> {
  yield ['name', ...RESULT_COLUMNS];
  for (const [memberId, { name, fullName = name }] of members) {
    const entries = (await readResults(db, code, memberId)).reverse();
    if (entries.length === 0) yield [fullName, ...RESULT_COLUMNS.map(() => null)];
    for (const { value: result } of entries) {
      const row = { ...result, date: new Date(result.at) };
      yield [fullName, ...RESULT_COLUMNS.map((column) => row[column] ?? null)];
    }
  }
}
