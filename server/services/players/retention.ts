import { setImmediate } from 'node:timers/promises';
import { formatSubjectKey, parseSubjectKey, type Subject } from '../../../shared/engine/codes.ts';
import { DAY_MS } from '../../../shared/engine/days.ts';
import type { Engine } from '../../engine/registry/game.ts';
import { StoreUnavailable } from '../../engine/store/core/contract.ts';
import { SYSTEM } from '../../engine/store/open.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { hasPendingResults } from '../results/outbox.ts';
import type { Catalogue } from './catalogue.ts';
import { deleteEntry, getGamesIndex, getPlayerPartition, PLAYER, PROFILE, readGames, readProfile } from './dao.ts';

const SWEEP_INTERVAL_MS = DAY_MS / 4;

/** The settled time at which a server last started a sweep. */
const SWEPT_AT: Key<number> = 'swept';

/** One pass of `keepDays`: deletes old games and results, then the players who have none left. */
class Sweep {
  readonly deletedCounts = { games: 0, results: 0, players: 0 };
  readonly #engine: Engine;
  readonly #catalogue: Catalogue;
  readonly #cutoff: number;
  readonly #signal: AbortSignal;

  constructor(engine: Engine, catalogue: Catalogue, cutoff: number, signal: AbortSignal) {
    this.#engine = engine;
    this.#catalogue = catalogue;
    this.#cutoff = cutoff;
    this.#signal = signal;
  }

  async run(): Promise<void> {
    const partitions = await this.#engine.db.listPartitions();
    await this.#visitEach(partitions, (subject) => this.#sweepGame(subject));
    await this.#visitEach(partitions, ({ game, code }) => (game === PLAYER ? this.#sweepPlayer(code) : undefined));
  }

  /** Yields to the event loop between partitions, because the embedded store answers reads without doing so. */
  async #visitEach(partitions: string[], visit: (subject: Subject) => Promise<void> | undefined): Promise<void> {
    for (const partition of partitions) {
      await setImmediate();
      if (this.#signal.aborted) return;
      const subject = parseSubjectKey(partition);
      await visit(subject)?.catch((error) => {
        if (error instanceof StoreUnavailable) throw error;
        this.#engine.report(error, subject);
      });
    }
  }

  async #sweepGame(subject: Subject): Promise<void> {
    const summary = await this.#catalogue.describe(subject);
    if (summary?.isPermanent) return this.#sweepResults(subject, summary.authorId);
    if (!summary || summary.isRunning || summary.activeAt >= this.#cutoff) return;
    if (await hasPendingResults(this.#engine.db, formatSubjectKey(subject))) return;
    await this.#catalogue.delete(subject);
    this.deletedCounts.games++;
  }

  async #sweepResults(subject: Subject, authorId: string | undefined): Promise<void> {
    const stored = this.#catalogue.kinds.get(subject.game);
    for (const { playerId, at } of (await stored?.listPlayers(subject.code)) ?? []) {
      if (at >= this.#cutoff || this.#signal.aborted) continue;
      await stored?.forget(subject.code, playerId);
      if (playerId === authorId) continue;
      await deleteEntry(this.#engine.db, playerId, subject);
      this.deletedCounts.results++;
    }
  }

  async #sweepPlayer(playerId: string): Promise<void> {
    const { db } = this.#engine;
    const profile = await readProfile(db, playerId);
    if (!profile || profile.forgetting || profile.at >= this.#cutoff) return;
    for (const kind of profile.kinds ?? []) {
      for (const game of await readGames(db, playerId, getGamesIndex(kind))) {
        if (!this.#catalogue.kinds.has(kind) || (await this.#catalogue.describe(game))) return;
      }
    }
    const { value: isUnchanged } = await db.transact(getPlayerPartition(playerId), async (tx) => {
      const isUnchanged = (await tx.get(PROFILE))[0]?.at === profile.at;
      if (isUnchanged) tx.erase();
      return isUnchanged;
    });
    if (isUnchanged) this.deletedCounts.players++;
  }
}

/** Sweeps unless a server has done so within `SWEEP_INTERVAL_MS`. After `signal` aborts, the rest waits for the next sweep. */
export async function sweepIfDue(
  engine: Engine,
  catalogue: Catalogue,
  keepDays: number,
  signal: AbortSignal,
): Promise<void> {
  const { value: cutoff } = await engine.db.transact(SYSTEM, async (tx, { settled }) => {
    const [sweptAt = 0] = await tx.get(SWEPT_AT);
    if (Math.abs(settled - sweptAt) < SWEEP_INTERVAL_MS) return undefined;
    tx.put(SWEPT_AT, settled);
    return settled - keepDays * DAY_MS;
  });
  if (cutoff === undefined) return;
  const sweep = new Sweep(engine, catalogue, cutoff, signal);
  await sweep.run();
  engine.log.info(sweep.deletedCounts, 'old results deleted');
}
