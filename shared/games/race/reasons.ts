import type { ReasonTable } from '../../engine/refusal.ts';

export const RACE_REASONS = {
  race_invalid_guess: ['invalid', '{message}'],
  race_day_not_begun: ['not_found', 'That day has not begun.'],
  race_day_without_code: ['not_found', 'That day has no code on this server.'],
  race_no_guesses_left: ['not_playing', 'You have finished. The race ends when your opponent has too.'],
} as const satisfies ReasonTable;
