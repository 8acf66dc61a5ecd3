const MINUS = /^\s*[-−–—－]\s*/;
const THOUSANDS = /^\d{1,3}([,.' ’])\d{3}(\1\d{3})*$/;
const DECIMAL = /^\d+(\.\d*)?$/;

/** Parses a number as people type it, such as `−5`, `+5`, `1,000` or `１２`. Anything else is NaN. */
export function parseNumber(input: string): number {
  const digits = stripMinus(input).normalize('NFKC').trim();
  const unsigned = isNegative(input) ? digits : digits.replace(/^\+\s*/, '');
  const plain = THOUSANDS.test(unsigned) && !unsigned.startsWith('0') ? unsigned.replace(/\D/g, '') : unsigned;
  if (!DECIMAL.test(plain)) return Number.NaN;
  return isNegative(input) ? 0 - Number(plain) : Number(plain);
}

export function isNegative(input: string): boolean {
  return MINUS.test(input);
}

export function stripMinus(input: string): string {
  return input.replace(MINUS, '');
}

export function flipSign(input: string): string {
  return isNegative(input) ? stripMinus(input) : `-${input.replace(/^[\s+]+/, '')}`;
}
