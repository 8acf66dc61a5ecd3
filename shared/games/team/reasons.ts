import type { ReasonTable } from '../../engine/refusal.ts';

export const TEAM_REASONS = {
  team_already_finished: ['not_playing', 'You have reached the treasure, so you take no more steps.'],
  team_too_many_bots: ['invalid', 'botCount must be less than seatCount.'],
} as const satisfies ReasonTable;
