import type { Key } from '../../engine/transactions/records.ts';
import type { Transaction } from '../../engine/transactions/transaction.ts';

/**
 * Returns true exactly once for each `resultId` and partition. A receiver calls it in the transaction that counts the
 * result, so that the receipt and the count are committed together.
 */
export async function claimResult(tx: Transaction, resultId: string): Promise<boolean> {
  const key: Key<true> = `receipt/${resultId}`;
  const [isClaimed] = await tx.get(key);
  if (!isClaimed) tx.put(key, true);
  return !isClaimed;
}
