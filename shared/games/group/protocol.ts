import * as v from 'valibot';
import { normaliseCode } from '../../engine/codes.ts';
import {
  code,
  createIntegerSchema,
  createLimitedTextSchema,
  createTimestampSchema,
  doc,
  flag,
  key,
  name,
  seq,
} from '../../engine/fields.ts';
import { MAX_GROUP_MEMBERS, MAX_ROSTER_NAME_LENGTH, MEMBER_TABLE_ROWS, UPPER_RANK_COUNT } from './limits.ts';

const NAMES_MESSAGE = `It must be a list of 1 to ${MAX_GROUP_MEMBERS} names.`;

const title = doc(
  '1 to 60 visible characters.',
  createLimitedTextSchema({ field: 'title', required: true, characters: 60, bytes: 2048 }),
);
const fullName = createLimitedTextSchema({
  field: 'name',
  required: true,
  characters: MAX_ROSTER_NAME_LENGTH,
  bytes: 2048,
});
const secretCode = doc(
  'In any case, with or without spaces and hyphens.',
  v.pipe(
    code,
    v.transform((input) => normaliseCode(input.replaceAll('-', '')).toUpperCase()),
  ),
);
const memberId = v.pipe(v.string('It must be text.'), v.maxLength(32, 'It can have at most 32 characters.'));
const revision = doc(
  'The view’s `revision`, which `connect()` fills in. With it, a late copy is `stale`.',
  v.optional(createIntegerSchema(0)),
);
const ownerFields = {
  group: code,
  revision,
  commandId: doc('A resent command with the same one succeeds without effect.', key),
};

export const GROUP_COMMANDS = {
  'group.create': doc(
    'Creates a group that the sender owns. An owner who wants to play joins it too.',
    v.object({ title, key }),
  ),
  'group.join': doc(
    'With `inviteCode` and `name`, joins as a friend. With `loginCode`, the sender becomes that member of the roster.',
    v.pipe(
      v.object({ inviteCode: v.optional(secretCode), name: v.optional(name), loginCode: v.optional(secretCode) }),
      v.check(
        (sent) => (sent.loginCode === undefined) !== (sent.inviteCode === undefined || sent.name === undefined),
        'Send either inviteCode and name, or loginCode.',
      ),
    ),
  ),
  'group.look': doc('For members and owners only.', v.object({ group: code })),
  'group.daily': doc(
    'Creates today’s puzzles for the group, an assignment that is due at midnight, unless they exist.',
    v.object({ group: code }),
  ),
  'group.leave': doc(
    'Leaves, and erases the sender’s results in the group. Answers with no view.',
    v.object({ group: code }),
  ),
  'group.addMembers': doc(
    'Owners only. Adds to the roster. A long name is shortened for display, and a repeated one is numbered.',
    v.object({
      group: code,
      names: v.pipe(
        v.array(fullName, NAMES_MESSAGE),
        v.minLength(1, NAMES_MESSAGE),
        v.maxLength(MAX_GROUP_MEMBERS, NAMES_MESSAGE),
      ),
      key: doc('The same key adds the same members once. It defaults to the list itself.', key),
    }),
  ),
  'group.resetLoginCode': doc(
    'Owners only. The old code and its devices stop working, and the results stay.',
    v.object({ ...ownerFields, memberId }),
  ),
  'group.resetInviteCode': doc('Owners only. The old code stops working.', v.object(ownerFields)),
  'group.rename': doc(
    'Owners only. Renames a member, in the group’s parties too.',
    v.object({ ...ownerFields, memberId, name }),
  ),
  'group.remove': doc(
    'Owners only. Erases a member and their results. Another owner stops being one.',
    v.object({ ...ownerFields, memberId }),
  ),
  'group.addOwner': doc(
    'Owners only. Makes a member who joined as a friend an owner too.',
    v.object({ ...ownerFields, memberId }),
  ),
  'group.configure': doc(
    'Owners only.',
    v.object({ ...ownerFields, title: v.optional(title), hideLowerRanks: v.optional(flag) }),
  ),
  'group.startSeason': doc(
    'Owners only. Starts the tables and the report from nothing. The CSV keeps every season.',
    v.object(ownerFields),
  ),
  'group.delete': doc(
    'Owners only. Erases the group and its parties. Answers with no view.',
    v.object({ group: code }),
  ),
};

export const LOGIN_COMMANDS = {
  'login.redeem': doc(
    'Answers with the token of a roster member’s own player, so that all their devices share one game in progress.',
    v.object({ loginCode: secretCode }),
  ),
};

const Standing = v.object({
  rank: doc('Absent without points, and where it is hidden.', v.optional(v.number())),
  memberId: v.string(),
  name: v.string(),
  points: v.number(),
});

const GroupParty = v.object({
  party: v.string(),
  createdAt: createTimestampSchema('When it was created'),
  rounds: v.number(),
  dueAt: v.optional(createTimestampSchema('For an assignment: when it is due')),
  date: doc('For the group’s daily puzzles: their day.', v.optional(v.string())),
});

const GroupMemberView = v.object({
  memberId: v.string(),
  name: v.string(),
  fullName: doc('If `name` is shorter.', v.optional(v.string())),
  loginCode: doc('For a member of the roster. It is a secret.', v.optional(v.string())),
  isOwner: v.boolean(),
});

export const GroupView = v.object({
  kind: v.literal('group'),
  group: v.string(),
  seq,
  title: v.string(),
  season: doc('Counted from 1.', v.number()),
  memberCount: v.number(),
  hideLowerRanks: doc(
    `Members, and the big screen, are shown only the first ${UPPER_RANK_COUNT} of a table.`,
    v.boolean(),
  ),
  isOwner: v.boolean(),
  memberId: doc('The viewer’s, if they are a member.', v.optional(v.string())),
  isRosterMember: doc('Whether the viewer has a login code.', v.boolean()),

  standings: doc(
    `For all of this season. A member gets the first ${MEMBER_TABLE_ROWS} and their own row.`,
    v.array(Standing),
  ),
  tables: doc(
    'The same for the current UTC day, week from Monday, and month, without those who have no points.',
    v.object({ today: v.array(Standing), week: v.array(Standing), month: v.array(Standing) }),
  ),
  parties: doc('The latest parties and assignments, newest first.', v.array(GroupParty)),
  inviteCode: doc('For owners only.', v.optional(v.string())),
  members: doc('For owners only.', v.optional(v.array(GroupMemberView))),
  revision: doc('For owners only.', v.optional(v.number())),
});

export const LoginView = v.object({ kind: v.literal('login'), token: v.string(), group: v.string() });

export const GROUP_EVENTS = { 'group.update': doc('The subscriber’s new view of a group.', GroupView) };

export type GroupView = v.InferOutput<typeof GroupView>;
export type GroupStanding = v.InferOutput<typeof Standing>;
export type GroupParty = v.InferOutput<typeof GroupParty>;
export type GroupMemberView = v.InferOutput<typeof GroupMemberView>;
export type LoginView = v.InferOutput<typeof LoginView>;

type GroupCommands = typeof GROUP_COMMANDS & typeof LOGIN_COMMANDS;

declare module '../../engine/commands.ts' {
  interface Commands extends GroupCommands {}
  interface Views {
    group: GroupView;
    login: LoginView;
  }
}
