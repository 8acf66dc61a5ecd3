export function getQuantile(numbers, fraction) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))];
}

export const getMedian = (numbers) => getQuantile(numbers, 0.5);

export const getSum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The median of each measurement over several runs. */
export function getMedians(runs) {
  return Object.fromEntries(Object.keys(runs[0]).map((key) => [key, getMedian(runs.map((run) => run[key]))]));
}

export function getPercentiles(numbers) {
  return { p50: getMedian(numbers), p99: getQuantile(numbers, 0.99), max: getQuantile(numbers, 1) };
}

/** Awaits `measure` `count` times in sequence, and returns the results. */
export async function collectSamples(count, measure) {
  const results = [];
  while (results.length < count) results.push(await measure());
  return results;
}
