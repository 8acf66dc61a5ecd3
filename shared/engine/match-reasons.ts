import type { ReasonTable } from './refusal.ts';

export const MATCH_REASONS = {
  match_unknown_bot: ['invalid', 'There is no such bot. There are: {bots}.'],
  match_seat_count: ['invalid', 'This game has from {min} to {max} seats.'],
  match_missing_epoch: ['invalid', '"epoch" is missing. Send the one in your latest view.'],
  match_private: ['forbidden', 'This match is private.'],
  match_spectator: ['forbidden', 'You are watching this match, not playing in it.'],
  match_not_creator: ['forbidden', 'Only the player who created this match can do that.'],
  match_human_seat: ['forbidden', 'A bot cannot move from a person’s seat.'],
  match_stale_turn: ['stale', 'That was for turn {sent}, and you are at turn {current}.'],
  match_stale_epoch: ['stale', 'That came too late: the game has moved on.'],
  match_not_started: ['not_playing', 'The match has not started.'],
  match_not_over: ['not_playing', 'This match is not over yet.'],
  match_over: ['not_playing', 'The match is over.'],
  match_cancelled: ['not_playing', 'This match was called off.'],
  match_left: ['not_playing', 'You have left this match.'],
  match_too_few_players: ['not_playing', 'This match needs {min} players to start.'],
  match_claim_early: [
    'not_playing',
    'You can claim the match once an opponent with moves to make has been away for {seconds} seconds.',
  ],
  match_opponent_forgotten: ['not_playing', 'Your opponent has left for good.'],
  match_hosted: ['not_playing', 'This match is part of a round, and ends with it.'],
  match_full: ['full', 'This match has no seat left. You can watch it.'],
  match_too_large: ['full', 'That would make this game larger than {kilobytes} kB.'],
  match_newer_version: [
    'failed',
    'This server cannot read that game: it was stored by version {stored} of {game}, and this server has version {known}.',
  ],
} as const satisfies ReasonTable;
