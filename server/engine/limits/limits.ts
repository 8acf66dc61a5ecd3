import type { Refusal } from '../../../shared/engine/refusal.ts';
import { type Account, Accounts, type AddressAccount, type Sender } from './account.ts';
import { createRateLimitRefusal, Limit } from './limit.ts';
import { Meter } from './meter.ts';
import { Semaphore } from './semaphore.ts';
import type { Rate } from './token-bucket.ts';

/** A larger message closes the connection unread. Any payload within the protocol's own limit fits. */
export const MAX_MESSAGE_BYTES = 400_000;
export const MAX_BACKLOG_BYTES = 1_000_000;
export const MAX_SUBSCRIPTIONS = 32;
export const MAX_RUNNING_COMMANDS = 8;
export const MAX_RUNNING_COMMANDS_PER_ADDRESS = 250;
export const MAX_UNANSWERED_COMMANDS = 500;
export const MAX_RUNNING_REQUESTS = 8;
export const MAX_CONNECTIONS_PER_ADDRESS = 2500;
export const MAX_PIPELINED_REQUESTS = 32;
export const MAX_UNREAD_RESPONSE_BYTES = 20_000_000;
export const MAX_STALL_SECONDS = 30;

/** Address rates are high, since a whole school shares one address. Each server counts separately. */
export const RATES = {
  commands: { burst: 200, perSecond: 50 },
  creations: { burst: 100, perSecond: 0.2 },
  wrongCodes: { burst: 30, perSecond: 0.2 },
  bytes: { burst: 500_000, perSecond: 250_000 },
  commandCost: { burst: 5_000_000, perSecond: 500_000 },
  addressCommands: { burst: 50_000, perSecond: 10_000 },
  addressCreations: { burst: 3000, perSecond: 2 },
  addressWrongCodes: { burst: 3000, perSecond: 2 },
  addressConnections: { burst: 5000, perSecond: 50 },
  addressRequests: { burst: 2000, perSecond: 50 },
  addressCommandCost: { burst: 250_000_000, perSecond: 5_000_000 },
  addressRequestCost: { burst: 250_000_000, perSecond: 5_000_000 },
  addressStorage: { burst: 50_000_000, perSecond: Math.floor(25_000_000 / 3600) },
} satisfies Record<string, Rate>;

/** Each multiple of this payload length counts as one more creation. */
const CREATION_LENGTH = 4000;

/** A code that begins in lower case is a public name, so a failed lookup of it is not counted. */
const SECRET_CODE = /^[^a-z]/;

/** An account with no connection is kept this long after its buckets are full, to avoid recreating it. */
const IDLE_MS = 2000;

/** Each check returns a refusal, or undefined if the operation is allowed. */
export class Limits {
  readonly #commands = new Limit('too_many_commands', RATES.addressCommands, RATES.commands);
  readonly #commandCost = new Limit('too_many_large_answers', RATES.addressCommandCost, RATES.commandCost);
  readonly #storage = new Limit('too_much_stored', RATES.addressStorage);
  readonly #creations = new Limit('too_many_new_games', RATES.addressCreations, RATES.creations);
  readonly #wrongCodes = new Limit('too_many_wrong_codes', RATES.addressWrongCodes, RATES.wrongCodes);
  readonly #newConnections = new Limit('too_many_new_connections', RATES.addressConnections);
  readonly #requests = new Limit('too_many_requests', RATES.addressRequests);
  readonly #requestCost = new Limit('too_many_large_downloads', RATES.addressRequestCost);
  readonly #players = new Accounts<Account>(() => ({ fullAt: new Map(), connections: 0 }));
  readonly #addresses = new Accounts<AddressAccount>(() => ({
    fullAt: new Map(),
    connections: 0,
    runningCommands: new Semaphore(MAX_RUNNING_COMMANDS_PER_ADDRESS),
    runningRequests: new Semaphore(MAX_RUNNING_REQUESTS),
  }));

  /** Returns the sender of an HTTP request, or of a connection that has not authenticated yet. */
  getSender(address: string): Sender {
    return { addressAccount: this.#addresses.getOrCreate(address) };
  }

  connect(sender: Sender): Refusal | undefined {
    if (sender.addressAccount.connections >= MAX_CONNECTIONS_PER_ADDRESS) {
      return createRateLimitRefusal('too_many_connections', 5000, true);
    }
    return this.#newConnections.take(sender, 1) ?? void sender.addressAccount.connections++;
  }

  disconnect({ addressAccount }: Sender): void {
    addressAccount.connections--;
  }

  /** Returns the player's account, which all their connections share until each has called `signOut`. */
  signIn(playerId: string): Account {
    const account = this.#players.getOrCreate(playerId);
    account.connections++;
    return account;
  }

  signOut(account: Account): void {
    account.connections--;
  }

  /** `unansweredCount` is how many earlier commands its connection is still waiting for. */
  admitCommand(sender: Sender, unansweredCount = 0): Refusal | undefined {
    if (unansweredCount >= MAX_UNANSWERED_COMMANDS) return createRateLimitRefusal('too_many_pending_commands', 1000);
    return this.#commands.take(sender, 1);
  }

  admitRequest(sender: Sender, cost: number): Refusal | undefined {
    return this.#requests.take(sender, cost);
  }

  createCommandMeter(sender: Sender): Meter {
    return new Meter(sender, this.#commandCost, this.#storage);
  }

  createRequestMeter(sender: Sender): Meter {
    return new Meter(sender, this.#requestCost, this.#storage);
  }

  admitCreation(sender: Sender, length: number): Refusal | undefined {
    return this.#creations.take(sender, getCreationCost(length));
  }

  /** A client retries a command while the store is unavailable or full, which must not exhaust its creations. */
  refundCreation(sender: Sender, length: number): void {
    this.#creations.spend(sender, -getCreationCost(length));
  }

  /** After too many wrong codes, valid ones are refused too. Otherwise enumeration could continue. */
  checkCodeLookup(sender: Sender, code: string): Refusal | undefined {
    return SECRET_CODE.test(code) ? this.#wrongCodes.check(sender) : undefined;
  }

  recordWrongCode(sender: Sender, code: string): void {
    if (SECRET_CODE.test(code)) this.#wrongCodes.spend(sender, 1);
  }

  sweep(): void {
    const idleSince = performance.now() - IDLE_MS;
    this.#players.sweep(idleSince);
    this.#addresses.sweep(
      idleSince,
      (account) => account.runningCommands.taskCount + account.runningRequests.taskCount > 0,
    );
  }
}

function getCreationCost(length: number): number {
  return 1 + Math.floor(length / CREATION_LENGTH);
}
