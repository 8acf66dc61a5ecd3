// The first letters of a group's codes. In lower case, each is also the first part of its page's path.
export const GROUP_CODE_PREFIX = 'C';
export const INVITE_CODE_PREFIX = 'J';
export const LOGIN_CODE_PREFIX = 'L';

/** Splits a login code into blocks of four, as a card prints it. */
export function formatLoginCode(loginCode: string): string {
  return loginCode.replace(/.{4}(?=.)/g, '$& ');
}
