import type { Semaphore } from './semaphore.ts';

/** How much one player, or one address, has used of every limit. */
export interface Account {
  /** For each limit that has been used, the time at which its token bucket is full again. */
  readonly fullAt: Map<object, number>;
  /** An open connection keeps its accounts, so that none of its commands has to look them up. */
  connections: number;
}

export interface AddressAccount extends Account {
  readonly runningCommands: Semaphore;
  readonly runningRequests: Semaphore;
}

/** The accounts that a command or request is charged to. An HTTP request has no player. */
export interface Sender {
  readonly playerAccount?: Account;
  readonly addressAccount: AddressAccount;
}

/** The accounts of all players, or of all addresses. */
export class Accounts<Kind extends Account> {
  readonly #byKey = new Map<string, Kind>();
  readonly #createAccount: () => Kind;

  constructor(createAccount: () => Kind) {
    this.#createAccount = createAccount;
  }

  getOrCreate(key: string): Kind {
    let account = this.#byKey.get(key);
    if (!account) {
      account = this.#createAccount();
      this.#byKey.set(key, account);
    }
    return account;
  }

  /** Deletes the unused accounts whose buckets have all been full since `idleSince`. */
  sweep(idleSince: number, isBusy?: (account: Kind) => boolean): void {
    for (const [key, account] of this.#byKey) {
      const isInUse = account.connections > 0 || isBusy?.(account);
      if (!isInUse && Math.max(...account.fullAt.values()) <= idleSince) this.#byKey.delete(key);
    }
  }
}
