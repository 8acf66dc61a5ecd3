import type { ReasonTable } from '../../engine/refusal.ts';

export const PARTY_REASONS = {
  party_too_many_rounds: ['invalid', 'A party can have at most {max} rounds, unless it is a contest.'],
  party_unknown_game: ['invalid', 'A round cannot be "{game}". The games on this server are: {games}.'],
  party_no_such_round: ['invalid', 'The last round is round {lastRound}.'],
  party_member_in_two_teams: ['invalid', 'A member can be in only one team.'],
  party_member_not_found: ['not_found', 'No member of this party has that id.'],
  party_host_only: ['forbidden', 'Only the party’s host can do that.'],
  party_locked: ['forbidden', 'The host has locked this party.'],
  party_removed: ['forbidden', 'The host has removed you from this party.'],
  party_members_only: ['forbidden', 'This is a round of a party. Join the party to play it.'],
  party_revision_conflict: ['stale', 'The party has been changed since. Try again.'],
  party_round_not_next: ['stale', 'The next round is round {nextRound}.'],
  party_round_not_started: ['stale', 'Round {round} has not started.'],
  party_round_started: ['not_playing', 'Round {round} has started already.'],
  party_round_ended: ['not_playing', 'Round {round} has ended.'],
  party_last_round: ['not_playing', 'This is the last round.'],
  party_too_few_players: ['not_playing', 'The next round needs at least {min} players.'],
  party_finished: ['not_playing', 'This party has finished.'],
  party_not_finished: ['not_playing', 'This party has not finished yet.'],
  party_full: ['full', 'This party is full. It has room for {capacity} members.'],
  party_too_many_joins: ['full', 'Too many have joined this party. Start another.'],
} as const satisfies ReasonTable;
