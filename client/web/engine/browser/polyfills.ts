// The newer built-in methods that the pages may use, for the supported browsers that lack them.

type Predicate = (item: unknown, index: number) => unknown;

function defineMissing(target: object, methods: object): void {
  for (const [name, value] of Object.entries(methods)) {
    if (!(name in target)) Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

function at(this: ArrayLike<unknown>, index: number): unknown {
  return this[index < 0 ? index + this.length : index];
}

defineMissing(String.prototype, { at });
defineMissing(Object, { hasOwn: (object: object, key: PropertyKey) => !!Object.getOwnPropertyDescriptor(object, key) });
defineMissing(Array.prototype, {
  at,
  findLast(this: unknown[], predicate: Predicate) {
    return this[this.findLastIndex(predicate)];
  },
  findLastIndex(this: unknown[], predicate: Predicate) {
    let index = this.length - 1;
    while (index >= 0 && !predicate(this[index], index)) index--;
    return index;
  },
  toReversed(this: unknown[]) {
    return [...this].reverse();
  },
  toSorted(this: unknown[], compare?: (a: unknown, b: unknown) => number) {
    return [...this].sort(compare);
  },
  with(this: unknown[], index: number, value: unknown) {
    return Object.assign([...this], { [index < 0 ? index + this.length : index]: value });
  },
});
