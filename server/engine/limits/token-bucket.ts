// A token bucket is stored as the time at which it will be full again.

export interface Rate {
  burst: number;
  perSecond: number;
}

/** Returns the milliseconds until the bucket holds `needed` tokens. */
export function getWaitMs({ burst, perSecond }: Rate, fullAt: number, now: number, needed: number): number {
  return Math.max(0, Math.ceil(fullAt - now - ((burst - needed) * 1000) / perSecond));
}

/**
 * Returns the new `fullAt` after spending `cost`. The balance may go negative, for a cost that is known only
 * afterwards.
 */
export function getFullAtAfterCost({ perSecond }: Rate, fullAt: number, now: number, cost: number): number {
  return Math.max(now, fullAt) + (cost * 1000) / perSecond;
}

/** A bucket that belongs to no `Account`. */
export class Bucket {
  readonly #rate: Rate;
  #fullAt = -Infinity;

  constructor(rate: Rate) {
    this.#rate = rate;
  }

  getWaitMs(now: number): number {
    return getWaitMs(this.#rate, this.#fullAt, now, 1);
  }

  spend(now: number, cost: number): void {
    this.#fullAt = getFullAtAfterCost(this.#rate, this.#fullAt, now, cost);
  }
}
