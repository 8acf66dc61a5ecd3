// The pegs placed and the guess in flight, kept in the player's storage so that they outlive the tab.
import { playerStorage } from '../../engine/session/identity.ts';

export interface Draft {
  /** Protocol letters. */
  pegs: string;
  /** A guess that has been submitted and not answered. */
  pending?: { guess: string; turn: number };
}

const STORAGE_KEY = 'raceDrafts';
const MAX_DRAFTS = 5;

export function loadDraft(race: string): Draft {
  return readDrafts().find((draft) => draft.race === race) ?? { pegs: '' };
}

export function saveDraft(race: string, { pegs, pending }: Draft): void {
  const others = readDrafts().filter((draft) => draft.race !== race);
  const drafts = (pegs || pending ? [{ race, pegs, pending }, ...others] : others).slice(0, MAX_DRAFTS);
  playerStorage.set(STORAGE_KEY, drafts.length > 0 ? JSON.stringify(drafts) : undefined);
}

/** Newest first. */
function readDrafts(): (Draft & { race: string })[] {
  return JSON.parse(playerStorage.get(STORAGE_KEY) ?? '[]');
}
