export const LADDER_CODE = 'mastermind';

/** The first letter of a race's code. */
export const RACE_CODE_PREFIX = 'R';
