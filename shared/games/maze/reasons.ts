import type { ReasonTable } from '../../engine/refusal.ts';

export const MAZE_REASONS = {
  maze_invalid_direction: ['invalid', 'A direction is north, east, south or west, or its first letter.'],
  maze_invalid_definition: ['invalid', '{faults}'],
  maze_conflicting_fields: ['invalid', 'Give "{field}" or "{otherField}", not both.'],
  maze_invalid_practice: ['invalid', 'Name the day to practise by its code, such as daily-2027-01-31.'],
  maze_only_texts_revisable: [
    'invalid',
    'Only the title and descriptions can be corrected. Publish other changes as a new maze.',
  ],
  maze_profanity_in_room: ['invalid', 'The description of room {room} has a word that is not allowed here: “{word}”.'],
  maze_publishing_disabled: ['forbidden', 'Publishing mazes is turned off on this server.'],
  maze_not_author: ['forbidden', 'Only the player who published this maze can do that.'],
  maze_practice_too_early: ['forbidden', 'That day’s maze is still being played. Practise it once it has closed.'],
  maze_reveal_too_early: ['forbidden', 'A maze is revealed only once it has closed.'],
  maze_stale_step: ['stale', 'That was for step {step}, and you are at step {currentStep}.'],
  maze_revision_conflict: ['stale', 'This maze has been corrected since you opened it. Open it again.'],
  maze_closed: ['not_playing', 'This maze has closed.'],
  maze_not_entered: ['not_playing', 'You are not in this maze. Enter it first.'],
  maze_hints_unavailable: ['not_playing', 'This maze has no hints.'],
  maze_no_safe_room: ['not_playing', 'Your clues prove no room within reach safe.'],
} as const satisfies ReasonTable;
