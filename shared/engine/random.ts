/** A source of numbers in [0, 1). The rules take one as an argument. */
export type Random = () => number;

/** For secrets. `getRandomValues` also exists on pages served over plain HTTP. */
export const secureRandom: Random = () => {
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return (high * 2 ** 21 + (low >>> 11)) / 2 ** 53;
};

/** The sfc32 generator, with `seed` mixed into its state. The same `seed` yields the same sequence. */
export function createSeededRandom(seed: string): Random {
  let [a, b, c, counter] = [0x9e3779b9, 0x243f6a88, 0xb7e15162, 1];
  const next: Random = () => {
    const sum = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + sum) | 0;
    return (sum >>> 0) / 2 ** 32;
  };
  for (const character of seed) {
    a ^= character.codePointAt(0) ?? 0;
    next();
  }
  for (let round = 0; round < 16; round++) next();
  return next;
}

/** An integer from `low` to `high`, inclusive. */
export function randomInteger(random: Random, low: number, high: number): number {
  return low + Math.floor(random() * (high - low + 1));
}

export function pickRandom<T>(random: Random, choices: readonly T[]): T {
  const choice = choices[randomInteger(random, 0, choices.length - 1)];
  if (choice === undefined) throw new RangeError('choices must not be empty.');
  return choice;
}

export function shuffleItems<T>(random: Random, items: readonly T[]): T[] {
  const result: T[] = [];
  for (const item of items) result.splice(randomInteger(random, 0, result.length), 0, item);
  return result;
}
