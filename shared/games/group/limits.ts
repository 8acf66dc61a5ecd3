export const MAX_GROUP_MEMBERS = 500;
export const MAX_GROUP_OWNERS = 5;

/** The length of a name as a roster has it. It is shortened for display. */
export const MAX_ROSTER_NAME_LENGTH = 100;

/** The rows of a table that a member is sent besides their own, and the same with `hideLowerRanks`. */
export const MEMBER_TABLE_ROWS = 100;
export const UPPER_RANK_COUNT = 5;

export const MAX_ASSIGNMENT_DAYS = 62;
