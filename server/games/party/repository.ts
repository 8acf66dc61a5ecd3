import { Refusal } from '../../../shared/engine/refusal.ts';
import { createNotFoundRefusal } from '../../engine/registry/game.ts';
import { coalesceCalls } from '../../engine/runtime/coalesce-calls.ts';
import { ALIAS_TARGET, UNPLAYED_TTL_MS } from '../../engine/transactions/create.ts';
import type { Database } from '../../engine/transactions/database.ts';
import { INVISIBLE } from '../../engine/transactions/transaction.ts';
import { hasPendingResults } from '../../services/results/outbox.ts';
import { removeGroupParty } from '../group-records/dao.ts';
import { readAttendance } from './attendance.ts';
import { isJoinCodeActive, releaseJoinCode } from './dao/join-codes.ts';
import { getDeadlineDelay, getLatestRound, getPartyPartition, PARTY, saveParty, setTimers } from './dao/party.ts';
import { PartyReader, type PartySnapshot } from './dao/reader.ts';
import { findDueTransition, type Transition } from './progress.ts';
import type { MatchGames, RoundContext } from './rounds/kind.ts';

/** A party that was found by its join code. */
export interface JoinTarget extends PartySnapshot {
  /** The `seq` of the join code's own partition. */
  joinSeq: number;
}

/** Reads and changes parties. A read first applies the transitions that are due. */
export class PartyRepository {
  readonly reader = new PartyReader();
  readonly matchGames: MatchGames;
  /** Applies each due transition in its own commit, and returns the resulting party. It charges no client. */
  readonly advance = coalesceCalls((code) => this.#advance(code));
  readonly #db: Database;

  constructor(db: Database, matchGames: MatchGames) {
    this.#db = db;
    this.matchGames = matchGames;
  }

  async find(db: Database, code: string): Promise<PartySnapshot | undefined> {
    const snapshot = await this.reader.read(db, code);
    return snapshot && getDeadlineDelay(snapshot.stored.party, db.now()) <= 0 ? this.advance(code) : snapshot;
  }

  async read(db: Database, code: string): Promise<PartySnapshot> {
    const snapshot = await this.find(db, code);
    if (!snapshot) throw createNotFoundRefusal('party');
    return snapshot;
  }

  /** An inactive join code is found only for the party's host and members, so that their resent join succeeds. */
  async findByJoinCode(db: Database, joinCode: string, playerId?: string): Promise<JoinTarget | undefined> {
    const { seq: joinSeq, values } = await db.read(getPartyPartition(joinCode), [ALIAS_TARGET]);
    const snapshot = values[0] === undefined ? undefined : await this.find(db, values[0]);
    if (!snapshot) return undefined;
    const { party, members } = snapshot.stored;
    const isKnown = playerId !== undefined && (playerId === party.hostId || members.has(playerId));
    return isKnown || isJoinCodeActive(party, db.now().wall) ? { ...snapshot, joinSeq } : undefined;
  }

  /** Runs `action` in a transaction that commits only if the party's record is unchanged. */
  async transact(db: Database, code: string, action: (context: RoundContext) => Promise<void> | void): Promise<void> {
    await db.transact(getPartyPartition(code), async (tx, now) => {
      await tx.get(PARTY);
      const stored = (await this.reader.read(db, code))?.stored;
      if (!stored) throw createNotFoundRefusal('party');
      await action({ db, tx, now, stored, matchGames: this.matchGames, round: getLatestRound(stored.party) });
    });
  }

  /** Without `affectsAllRounds`, only the latest round's games are reloaded by their subscribers.
   * Without `isActivity`, the change does not postpone the party's expiry. */
  update(
    db: Database,
    code: string,
    transition: Transition,
    { affectsAllRounds = false, isActivity = true } = {},
  ): Promise<void> {
    return this.transact(db, code, async (context) => {
      const { tx, now, stored } = context;
      const party = await transition(context);
      if (party === stored.party) return;
      saveParty(
        tx,
        { ...party, changedAt: isActivity ? now.wall : party.changedAt },
        now,
        affectsAllRounds || party.dueAt ? undefined : getLatestRound(party),
      );
    });
  }

  /** Erases the party if `shouldDelete` returns true, and then its join code or its entry in its group. */
  async deleteIf(db: Database, code: string, shouldDelete: (context: RoundContext) => boolean): Promise<void> {
    let deleted: RoundContext | undefined;
    await this.transact(db, code, (context) => {
      deleted = shouldDelete(context) ? context : undefined;
      deleted?.tx.erase();
    });
    const party = deleted?.stored.party;
    if (party) await (party.group ? removeGroupParty(db, party.group, code) : releaseJoinCode(db, party));
  }

  /** Handles the `advance` timer, which may run early. */
  async handleAdvanceTimer(code: string): Promise<void> {
    await this.advance(code);
    await this.#db.transact(getPartyPartition(code), async (tx, now) => {
      const [party] = await tx.get(PARTY);
      if (party) setTimers(tx, party, now);
      tx.publish(INVISIBLE);
    });
  }

  /** Deletes a party that has been idle for a day, unless it may have a result, is an open assignment or has a maze that its host wrote. */
  async handleExpireTimer(code: string): Promise<void> {
    const hasResults = await hasPendingResults(this.#db, getPartyPartition(code));
    await this.deleteIf(this.#db, code, ({ tx, now, round, stored: { party, members } }) => {
      if (hasResults || party.ownMazes.length > 0 || (party.open && party.dueAt) || (round > 0 && members.size > 0))
        return false;
      const joinTimes = [...members.values()].map(({ joinedAt }) => joinedAt);
      const idleMs = now.settled - Math.max(party.changedAt, ...joinTimes);
      if (idleMs >= UNPLAYED_TTL_MS) return true;
      tx.setTimer('expire', UNPLAYED_TTL_MS - idleMs);
      tx.publish(INVISIBLE);
      return false;
    }).catch(ignoreNotFound);
  }

  async #advance(code: string): Promise<PartySnapshot | undefined> {
    for (;;) {
      const snapshot = await this.reader.read(this.#db, code);
      if (!snapshot) return undefined;
      const { party } = snapshot.stored;
      if (!party.open && getDeadlineDelay(party, this.#db.now()) === Infinity) return snapshot;
      const { expected } = await readAttendance(this.#db, snapshot.stored);
      if (!findDueTransition(snapshot.stored, expected, this.#db.now())) return snapshot;
      await this.update(this.#db, code, (context) => {
        const { stored, now } = context;
        return findDueTransition(stored, expected, now)?.(context) ?? stored.party;
      }).catch(ignoreNotFound);
    }
  }
}

/** Rethrows `error` unless it is a `not_found` refusal. */
export function ignoreNotFound(error: unknown): void {
  if (!(error instanceof Refusal && error.code === 'not_found')) throw error;
}
