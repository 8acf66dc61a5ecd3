import { formatRoundCode } from '../../../shared/games/party/codes.ts';
import { getOnlinePlayerIds, PRESENCE } from '../../engine/presence/presence.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { getHostedMatchKey } from '../../services/hosting.ts';
import { getHostedPlayerKey } from '../maze/for-hosts.ts';
import { findTable, getRoundPrefix } from './dao/draws.ts';
import { isRemoved } from './dao/members.ts';
import { getLatestRound, getPartyPartition } from './dao/party.ts';
import type { StoredParty } from './dao/reader.ts';
import { createHosting } from './rounds/hosting.ts';

/** How long a disconnected member still counts as present. It covers a page reload and a server restart. */
const PRESENCE_GRACE_MS = 5000;

/** How long the open round waits for a disconnected member who has begun to play it. */
const RECONNECT_GRACE_MS = 45_000;

export interface Attendance {
  /** The members who are subscribed to the party, on any server. */
  online: ReadonlySet<string>;
  /** `online`, and the members who joined or disconnected within `PRESENCE_GRACE_MS`. */
  present: ReadonlySet<string>;
  /** `present`, and the members whom the open round waits for under `RECONNECT_GRACE_MS`. */
  expected: ReadonlySet<string>;
}

export async function readAttendance(db: Database, stored: StoredParty): Promise<Attendance> {
  const [presence] = (await db.read(getPartyPartition(stored.code), [PRESENCE])).values;
  const online = getOnlinePlayerIds(presence);
  const now = db.now();
  const present = new Set<string>();
  const recentlyLeft: string[] = [];
  for (const [playerId, member] of stored.members) {
    if (isRemoved(member)) continue;
    const leftAt = presence?.leftAt[playerId];
    const offlineMs = leftAt === undefined ? now.wall - member.joinedAt : now.game - leftAt;
    if (online.has(playerId) || offlineMs < PRESENCE_GRACE_MS) present.add(playerId);
    else if (stored.party.open && offlineMs < RECONNECT_GRACE_MS) recentlyLeft.push(playerId);
  }
  return { online, present, expected: new Set([...present, ...(await filterStarted(db, stored, recentlyLeft))]) };
}

/** Returns those of `playerIds` who have entered the latest round's maze, opened their solo match, or have a seat. */
async function filterStarted(db: Database, { code, party, draw }: StoredParty, playerIds: string[]): Promise<string[]> {
  if (playerIds.length === 0) return [];
  if (draw?.tables) return playerIds.filter((playerId) => findTable(draw, playerId));
  const round = getLatestRound(party);
  const getProgressKey = (playerId: string): Key<unknown> =>
    draw
      ? getHostedMatchKey(getRoundPrefix(round, findTable(draw, playerId)))
      : getHostedPlayerKey(formatRoundCode(code, round), createHosting(code, round), playerId);
  const { values } = await db.read(getPartyPartition(code), playerIds.map(getProgressKey));
  return playerIds.filter((_, index) => values[index] !== undefined);
}
