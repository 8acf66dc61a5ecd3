import { RANK_GAP, VERSION_LENGTH } from '../../../../server/engine/store/core/contract.ts';

const blank = () => ({ seq: 0, wakeAt: null, records: new Map(), indexes: new Map() });

/** What the Store interface says, in the plainest code: the answers that both stores must give. */
export class Model {
  #partitions = new Map();

  commit({ partition, checks, writes, indexChanges, wakeAt, erase }) {
    const held = this.#held(partition);
    if (checks.some(([key, version]) => (held.records.get(key) ?? '').slice(0, VERSION_LENGTH) !== version))
      return 'conflict';
    if (erase) {
      this.#partitions.delete(partition);
      return 0;
    }
    this.#partitions.set(partition, held);
    for (const [key, record] of writes) {
      if (record === null) held.records.delete(key);
      else held.records.set(key, record);
    }
    for (const [op, index, member, score] of indexChanges) {
      const scores = held.indexes.get(index) ?? new Map();
      held.indexes.set(index, scores);
      const earlier = [...scores.values()].filter((other) => Math.floor(other) === score);
      if (op === 'remove') scores.delete(member);
      if (op === 'set') scores.set(member, score + 0);
      if (op === 'add') scores.set(member, (scores.get(member) ?? 0) + score);
      if (op === 'rank') scores.set(member, Math.min(score + 1, ...earlier) - RANK_GAP);
    }
    if (wakeAt !== undefined) held.wakeAt = wakeAt;
    return ++held.seq;
  }

  read({ partition, keys, ranges }) {
    const { seq, records, indexes } = this.#held(partition);
    const listEntries = ({ index, join, min, skip, take, count }) => {
      const all = [...(indexes.get(index) ?? [])]
        .map(([member, score]) => ({
          member,
          score,
          record: join === undefined ? undefined : records.get(join + member),
        }))
        .sort((a, b) => b.score - a.score || (a.member < b.member ? 1 : -1));
      if (count)
        return [{ member: '', score: all.filter(({ score }) => score > count.above && score < count.below).length }];
      return min === undefined ? all.slice(skip, skip + take) : all.filter(({ score }) => score >= min);
    };
    return { seq, records: keys.map((key) => records.get(key)), ranges: ranges.map(listEntries) };
  }

  dump(partition) {
    const { wakeAt, records, indexes } = this.#held(partition);
    const entries = [...indexes].flatMap(([index, scores]) => [...scores].map((entry) => [index, ...entry]));
    return { partition, wakeAt, records: [...records], entries };
  }

  due(now) {
    return [...this.#partitions].filter(([, { wakeAt }]) => wakeAt !== null && wakeAt <= now).map(([name]) => name);
  }

  #held(partition) {
    return this.#partitions.get(partition) ?? blank();
  }
}
