/** A markdown table. The first row is its headings. */
export function formatTable([headings, ...rows]) {
  const widths = headings.map((_, column) => Math.max(3, ...[headings, ...rows].map((row) => row[column].length)));
  const line = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [headings, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

/** To one decimal below 10, and whole from there. */
export function formatNumber(number, unit = '') {
  if (number === Infinity) return 'unanswered';
  if (!Number.isFinite(number)) return '–';
  const digits = number < 10 && !Number.isInteger(number) ? 1 : 0;
  return number.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits }) + unit;
}

export const formatMs = (number) => formatNumber(number, ' ms');

export const formatKilobytes = (bytes) => formatNumber(bytes / 1000, ' kB');

export const formatPercent = (fraction) => formatNumber(Math.round(100 * fraction), '%');

export const formatRatio = (ours, theirs) =>
  Number.isFinite(ours / theirs + theirs) ? `${(ours / theirs).toFixed(2)}×` : '–';

/** Logs one run's measurements to standard error. */
export function logRun(name, figures) {
  const each = Object.entries(figures).map(([key, value]) => `${key} ${Number(Number(value).toFixed(2))}`);
  console.error(`[${Math.round(process.uptime())} s] ${name}: ${each.join(', ')}`);
}
