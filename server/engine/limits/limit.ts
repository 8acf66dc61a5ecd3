import { RATE_LIMIT_REASONS } from '../../../shared/engine/reasons.ts';
import { createRefusal, Refusal } from '../../../shared/engine/refusal.ts';
import type { Account, Sender } from './account.ts';
import { getFullAtAfterCost, getWaitMs, type Rate } from './token-bucket.ts';

/** A rate limit for each address, and optionally for each player. */
export class Limit {
  readonly #reason: RateLimitReason;
  readonly #byAddress: Rate;
  readonly #byPlayer: Rate | undefined;

  constructor(reason: RateLimitReason, byAddress: Rate, byPlayer?: Rate) {
    this.#reason = reason;
    this.#byAddress = byAddress;
    this.#byPlayer = byPlayer;
  }

  /** Returns a refusal unless the sender has `needed` tokens. */
  check({ playerAccount, addressAccount }: Sender, needed = 1): Refusal | undefined {
    const now = performance.now();
    const playerWaitMs = this.#getWaitMs(playerAccount, this.#byPlayer, now, needed);
    const waitMs = Math.max(playerWaitMs, this.#getWaitMs(addressAccount, this.#byAddress, now, needed));
    if (waitMs === 0) return undefined;
    return createRateLimitRefusal(this.#reason, waitMs, waitMs > playerWaitMs);
  }

  /** Spends `cost` if the sender has a token left, and otherwise returns a refusal. */
  take(sender: Sender, cost: number): Refusal | undefined {
    return this.check(sender) ?? void this.spend(sender, cost);
  }

  /** Spends `cost` unconditionally, for work that is already done. */
  spend({ playerAccount, addressAccount }: Sender, cost: number): void {
    const now = performance.now();
    this.#spend(playerAccount, this.#byPlayer, now, cost);
    this.#spend(addressAccount, this.#byAddress, now, cost);
  }

  #getWaitMs(account: Account | undefined, rate: Rate | undefined, now: number, needed: number): number {
    return account && rate ? getWaitMs(rate, account.fullAt.get(this) ?? -Infinity, now, needed) : 0;
  }

  #spend(account: Account | undefined, rate: Rate | undefined, now: number, cost: number): void {
    if (account && rate)
      account.fullAt.set(this, getFullAtAfterCost(rate, account.fullAt.get(this) ?? -Infinity, now, cost));
  }
}

export type RateLimitReason = keyof typeof RATE_LIMIT_REASONS;

export function createRateLimitRefusal(reason: RateLimitReason, retryAfterMs: number, isByAddress = false): Refusal {
  const { code, message, parameters } = createRefusal(RATE_LIMIT_REASONS, reason, {
    seconds: Math.ceil(retryAfterMs / 1000),
  });
  const fullMessage = isByAddress ? message.replace('.', ' from this address.') : message;
  return new Refusal(code, fullMessage, { reason, parameters, retryAfterMs });
}
