import type { Commit, CommitListener } from './contract.ts';

/** The partitions whose commits the store's listener receives. */
export class Subscriptions {
  readonly partitions = new Set<string>();
  listener: CommitListener | undefined;

  /** Passes this process's own successful commits to the listener. */
  notify(commits: Commit[], results: (number | 'conflict')[]): void {
    commits.forEach(({ partition, event }, index) => {
      const seq = results[index];
      if (typeof seq === 'number' && this.partitions.has(partition)) this.listener?.onCommit(partition, seq, event);
    });
  }
}
