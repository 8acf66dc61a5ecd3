import type { ReasonTable } from '../../engine/refusal.ts';

export const GROUP_REASONS = {
  group_members_only: ['forbidden', 'This is only for the members of its group.'],
  group_owners_only: ['forbidden', 'Only an owner of the group may do that.'],
  group_code_not_found: ['not_found', 'No group has that code. It may have been replaced.'],
  group_member_not_found: ['invalid', 'The group has no member with that memberId.'],
  group_not_on_roster: ['invalid', 'Only a member of the roster has a login code.'],
  group_roster_owner: ['forbidden', 'A member of a roster cannot be an owner.'],
  group_full: ['invalid', 'A group can have at most {max} members.'],
  group_too_many_owners: ['invalid', 'A group can have at most {max} owners.'],
  group_last_owner: ['forbidden', 'The last owner cannot leave. Add another owner, or delete the group.'],
  group_revision_conflict: ['stale', 'The group has changed since that revision.'],
  group_login_revoked: ['forbidden', 'This login code has been replaced or removed.'],
  group_public_play: ['forbidden', 'A member of a class plays only within that class.'],
  group_only_server: ['forbidden', 'This server has no public play.'],
  group_invalid_due_time: ['invalid', 'dueAt must be in the next {maxDays} days.'],
  group_assignment_needs_group: ['invalid', 'An assignment needs a group, and only rounds of maze and code.'],
} as const satisfies ReasonTable;
