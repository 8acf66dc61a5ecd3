import { expect, test } from 'vitest';
import { readCatalogues } from '../../scripts/messages.ts';
import { REASONS } from '../../shared/games/reasons.ts';

/** The pages never send a command that is refused for one of these reasons. */
const PROGRAM_ONLY_REASONS = `
  invalid_token not_authenticated unknown_command missing_acknowledgement payload_not_object payload_not_json
  payload_too_deep invalid_field path_not_found match_unknown_bot match_seat_count match_missing_epoch match_human_seat
  match_too_large team_too_many_bots maze_invalid_direction maze_invalid_definition maze_conflicting_fields
  maze_invalid_practice race_invalid_guess group_not_on_roster group_roster_owner group_assignment_needs_group
  party_too_many_rounds party_unknown_game party_no_such_round party_member_in_two_teams party_name_missing`;

/** A player can meet these, mostly from an outdated view, and reads the general message of the reason's code. */
const GENERAL_MESSAGE_REASONS = `
  match_private match_spectator match_not_creator match_not_started match_not_over match_over match_cancelled match_left
  match_too_few_players match_claim_early match_opponent_forgotten match_hosted match_full maze_practice_too_early
  maze_reveal_too_early maze_closed maze_not_entered maze_hints_unavailable group_member_not_found party_member_not_found
  party_host_only party_members_only party_round_started party_round_ended party_last_round party_not_finished`;

/** For these codes, the general message says all that a player needs. */
const GENERAL_MESSAGE_CODES = ['rate_limited', 'unavailable', 'failed', 'stale'];

const keys = Object.values((await readCatalogues()).en).flatMap(Object.keys);

test('every reason has a message, or is listed as needing none', () => {
  const reasonsWithoutMessage = Object.entries(REASONS)
    .filter(([reason, [code]]) => !keys.includes(`error_${reason}`) && !GENERAL_MESSAGE_CODES.includes(code))
    .map(([reason]) => reason);
  const listedReasons = (PROGRAM_ONLY_REASONS + GENERAL_MESSAGE_REASONS).trim().split(/\s+/);
  expect(reasonsWithoutMessage.sort()).toEqual(listedReasons.sort());
});

test('every code has a general message', () => {
  expect(keys).toEqual(expect.arrayContaining(Object.values(REASONS).map(([code]) => `errorCode_${code}`)));
});
