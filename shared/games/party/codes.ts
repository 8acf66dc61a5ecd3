/** The first letter of a party's code. */
export const PARTY_CODE_PREFIX = 'P';

/** Returns the code of a round's maze or, with `table`, of one of its matches. */
export function formatRoundCode(party: string, round: number, table?: string): string {
  return table === undefined ? `${party}-${round}` : `${party}-${round}-${table}`;
}

/** The inverse of `formatRoundCode`. Returns undefined for any other code. */
export function parseRoundCode(code: string): { party: string; round: number; table?: string } | undefined {
  const [, party, round, table] = /^(P\w+)-([1-9]\d*)(?:-([1-9A-Z][\dA-Z]*))?$/.exec(code) ?? [];
  return party ? { party, round: Number(round), table } : undefined;
}
