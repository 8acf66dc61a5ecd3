import QuickLRU from 'quick-lru';
import { Refusal } from '../../../shared/engine/refusal.ts';
import { getDayClosingTime } from '../../../shared/games/daily/closing-time.ts';
import { CLASSIC } from '../../../shared/games/maze/classic.ts';
import { CLASSIC_CODE, getDailyCode, getDailyDifficulty, resolveMazeCode } from '../../../shared/games/maze/codes.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Host } from '../../services/hosting.ts';
import type { Policy } from '../../services/moderation/policy.ts';
import type { Services } from '../../services/services.ts';
import { writeMaze } from './dao.ts';
import { MazeKeys } from './keys.ts';
import { createPlan, generatePlan, MAZE_CACHE_SIZE, PlanCache } from './plans.ts';

/** Resolves maze codes, and creates `classic` and the daily maze on first access. */
export class MazeRepository {
  readonly policy: Policy;
  readonly plans = new PlanCache();
  readonly #db: Database;
  readonly #host: Host | undefined;
  /** Cached so that every move uses the same key strings, which are fast to compare and to hash. */
  readonly #keys = new QuickLRU<string, MazeKeys>({ maxSize: MAZE_CACHE_SIZE });
  readonly #pendingCreations = new Map<string, Promise<unknown>>();

  constructor({ db, policy }: Services, host?: Host) {
    this.#db = db;
    this.policy = policy;
    this.#host = host;
  }

  getKeys(code: string): MazeKeys {
    const resolved = resolveMazeCode(code, this.#db.now().wall);
    let keys = this.#keys.get(resolved);
    if (!keys) {
      keys = new MazeKeys(resolved, this.#host?.(resolved));
      this.#keys.set(resolved, keys);
    }
    return keys;
  }

  /** Calls `work`, and again after creating the maze if `code` is a built-in one that was not found. */
  withMaze<Result>(code: string, work: (keys: MazeKeys) => Promise<Result>): Promise<Result> {
    const keys = this.getKeys(code);
    if (keys.code !== CLASSIC_CODE && keys.date === undefined) return work(keys);
    return work(keys).catch(async (error) => {
      const isCurrent = keys.date === undefined || keys.code === getDailyCode(this.#db.now().wall);
      if (!(isCurrent && error instanceof Refusal && error.code === 'not_found')) throw error;
      const creation =
        this.#pendingCreations.get(keys.code) ??
        this.#createBuiltIn(keys).finally(() => this.#pendingCreations.delete(keys.code));
      this.#pendingCreations.set(keys.code, creation);
      await creation;
      return work(keys);
    });
  }

  /** Each server generates its own daily maze, and the first commit wins. It uses the uncharged `db`. */
  async #createBuiltIn(keys: MazeKeys): Promise<void> {
    const { date } = keys;
    const plan = date ? await generatePlan(getDailyDifficulty(date)) : createPlan(CLASSIC);
    const closesAt = date ? getDayClosingTime(date) : undefined;
    const { value: isNew } = await this.#db.transact(keys.partition, async (tx, now) => {
      const [existing] = await tx.get(keys.record);
      if (existing) return false;
      writeMaze(tx, keys, plan, { scoring: date ? 'points' : undefined, createdAt: now.wall, closesAt });
      if (closesAt) tx.setTimer('close', closesAt - now.settled);
      return true;
    });
    if (isNew) this.#db.reportCreated({ game: 'maze', code: keys.code });
  }
}
