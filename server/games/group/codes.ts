// Invite and login codes. Each is a letter, its group's locator and a secret. The locator has a partition that names
// the group, and the rest is in the group's own, so that a code changes in one commit with its member.
import { customAlphabet } from 'nanoid';
import { CODE_ALPHABET } from '../../../shared/engine/codes.ts';
import { createRefusal, type Refusal } from '../../../shared/engine/refusal.ts';
import { INVITE_CODE_PREFIX, LOGIN_CODE_PREFIX } from '../../../shared/games/group/codes.ts';
import { GROUP_REASONS } from '../../../shared/games/group/reasons.ts';
import { ALIAS_TARGET, deriveCode } from '../../engine/transactions/create.ts';
import type { Database } from '../../engine/transactions/database.ts';
import type { Key } from '../../engine/transactions/records.ts';
import { getGroupPartition } from '../group-records/dao.ts';

const LOCATOR_LENGTH = 4;
/** A classmate knows the locator. In a class of 30, one guess in 60 million then finds a card. */
const LOGIN_SECRET_LENGTH = 7;
const INVITE_SECRET_LENGTH = 9;

const generateSecret = customAlphabet(CODE_ALPHABET);

export function generateLoginCode(locator: string): string {
  return LOGIN_CODE_PREFIX + locator + generateSecret(LOGIN_SECRET_LENGTH);
}

export function generateInviteCode(locator: string): string {
  return INVITE_CODE_PREFIX + locator + generateSecret(INVITE_SECRET_LENGTH);
}

/** Its value is the `memberId` whose code it is. */
export function getLoginKey(loginCode: string): Key<string> {
  return `login/${loginCode}`;
}

/** Returns the locator of the group with `code`. Calling it again returns the same one. */
export async function reserveLocator(db: Database, code: string): Promise<string> {
  for (let attempt = 0; ; attempt++) {
    const locator = deriveCode(`${code} ${attempt}`, LOCATOR_LENGTH + Math.floor(attempt / 8), 0);
    const { value: target } = await db.transact(getGroupPartition(locator), async (tx) => {
      const [storedTarget] = await tx.get(ALIAS_TARGET);
      if (!storedTarget) tx.put(ALIAS_TARGET, code);
      return storedTarget ?? code;
    });
    if (target === code) return locator;
  }
}

export async function releaseLocator(db: Database, locator: string, code: string): Promise<void> {
  await db.transact(getGroupPartition(locator), async (tx) => {
    if ((await tx.get(ALIAS_TARGET))[0] === code) tx.erase();
  });
}

/** Returns the code of the group that an invite or login code points at. The caller must still check the secret. */
export async function locateGroup(db: Database, secretCode: string): Promise<string> {
  const secretLength = secretCode.startsWith(LOGIN_CODE_PREFIX) ? LOGIN_SECRET_LENGTH : INVITE_SECRET_LENGTH;
  const locator = secretCode.slice(1, -secretLength);
  const [code] = /^\w+$/.test(locator) ? (await db.read(getGroupPartition(locator), [ALIAS_TARGET])).values : [];
  if (!code) throw createWrongCodeRefusal();
  return code;
}

export function createWrongCodeRefusal(): Refusal {
  return createRefusal(GROUP_REASONS, 'group_code_not_found');
}
