import QuickLRU from 'quick-lru';
import { coalesceCalls } from '../../../engine/runtime/coalesce-calls.ts';
import type { Database } from '../../../engine/transactions/database.ts';
import { type Draw, getDrawKey } from './draws.ts';
import { AWAY_IDS, FIXED_TEAMS, JOINED_INDEX, MEMBER_PREFIX, type Member } from './members.ts';
import { getLatestRound, getPartyPartition, PARTY, type Party, VERSION_INDEX } from './party.ts';

const CACHE_SIZE = 100;
const VERSION_RANGE = { index: VERSION_INDEX, min: 0 };
const MEMBERS_RANGE = { index: JOINED_INDEX, join: MEMBER_PREFIX, min: 0 };

/** A party with its members. It is the same object for as long as neither changes. */
export interface StoredParty {
  code: string;
  party: Party;
  /** By id, in the order of joining, including removed members. */
  members: ReadonlyMap<string, Member>;
  /** The latest round's draw, if it is a round of matches. */
  draw: Draw | undefined;
  fixedTeams: string[][] | undefined;
  /** See `AWAY_IDS`. */
  awayIds: ReadonlySet<string>;
}

/** A party as of the commit `seq`. */
export interface PartySnapshot {
  seq: number;
  stored: StoredParty;
}

/** Reads parties through a cache. An unchanged party costs one small read, whatever its size. */
export class PartyReader {
  readonly #cache = new QuickLRU<string, { version: number | undefined; stored: StoredParty }>({ maxSize: CACHE_SIZE });
  readonly #loadCoalesced = coalesceCalls((code, db: Database) => this.#load(db, code));

  async read(db: Database, code: string): Promise<PartySnapshot | undefined> {
    const { seq, lists } = await db.read(getPartyPartition(code), [], [VERSION_RANGE]);
    const cached = this.#cache.get(code);
    const isCurrent = cached && cached.version === lists[0][0]?.score;
    return isCurrent ? { seq, stored: cached.stored } : this.#loadCoalesced(code, db);
  }

  async #load(db: Database, code: string): Promise<PartySnapshot | undefined> {
    const partition = getPartyPartition(code);
    const { seq, values, lists } = await db.read(
      partition,
      [PARTY, FIXED_TEAMS, AWAY_IDS],
      [VERSION_RANGE, MEMBERS_RANGE],
    );
    const [party, fixedTeams, awayIds] = values;
    if (!party) return void this.#cache.delete(code);
    const [draw] = (await db.read(partition, [getDrawKey(getLatestRound(party))])).values;
    const members = new Map(lists[1].map(({ member, value }) => [member, value]));
    const stored = { code, party, members, draw, fixedTeams, awayIds: new Set(awayIds) };
    this.#cache.set(code, { version: lists[0][0]?.score, stored });
    return { seq, stored };
  }
}
