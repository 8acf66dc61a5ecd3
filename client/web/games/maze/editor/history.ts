import { type Draft, isBlank } from './draft.ts';

const MAX_UNDOS = 100;

export interface History {
  past: Draft[];
  draft: Draft;
  future: Draft[];
  /** The last state of each other drawing that was made here, the latest first. Undo cannot always reach them. */
  others: Draft[];
  /** The last edited field. Consecutive keystrokes in one field are one undo step. */
  lastField?: string;
}

export function recordEdit(history: History, changed: Draft, field?: string): History {
  const { past, draft, lastField } = history;
  const isSameField = field !== undefined && field === lastField;
  return {
    past: isSameField ? past : [...past, draft].slice(-MAX_UNDOS),
    draft: changed,
    future: [],
    others: listOtherDrafts(changed, history),
    lastField: field,
  };
}

/** Removes one of the other drawings, and leaves it as the state that an undo goes to. */
export function discardDraft(history: History, other: Draft): History {
  const { past, draft, others } = history;
  return { ...history, past: [...past, draft, other], others: others.filter(({ id }) => id !== other.id) };
}

export function undo(history: History): History {
  const { past, draft, future } = history;
  const previous = past.at(-1);
  if (!previous) return history;
  return {
    past: past.slice(0, -1),
    draft: previous,
    future: [draft, ...future],
    others: listOtherDrafts(previous, history),
  };
}

export function redo(history: History): History {
  const [later, ...future] = history.future;
  if (!later) return history;
  return { past: [...history.past, history.draft], draft: later, future, others: listOtherDrafts(later, history) };
}

/** Returns `others` for when `next` is current. The outgoing draft is added, including its undone edits. */
function listOtherDrafts(next: Draft, { draft, future, others }: History): Draft[] {
  if (next.id === draft.id) return others;
  const outgoing = future.findLast(({ id }) => id === draft.id) ?? draft;
  return [outgoing, ...others].filter((other) => other.id !== next.id && !isBlank(other));
}
