import { useEffect, useRef, useState } from 'preact/hooks';
import { getKey } from '../../../engine/browser/keys.ts';
import { guardTaps } from '../../../engine/browser/taps.ts';
import { announce } from '../../../engine/components/announce.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { playerStorage } from '../../../engine/session/identity.ts';
import { type Draft, selectRoom } from './draft.ts';
import { discardDraft, type History, recordEdit, redo, undo } from './history.ts';
import { parseHistory, serializeHistory } from './serialization.ts';

const t = createTranslator('editor');

const STORAGE_KEY = 'editor.draft';

export interface DraftEditor {
  draft: Draft;
  /** Pass `field` if the change was typed. */
  edit(change: (draft: Draft) => Draft, field?: string): void;
  select(position: number): void;
  /** The player's other drafts, newest first. */
  others: Draft[];
  /** Makes `draft` current, and moves the current one to `others`. */
  replace(draft: Draft): void;
  /** Removes one of the others. Undo brings it back. */
  discard(other: Draft): void;
  /** False if the browser's storage is blocked or full. */
  isSaved: boolean;
  /** Absent when there is nothing to undo or redo. */
  undo?(): void;
  redo?(): void;
}

/** The draft of this player, which all their tabs share so that none overwrites the work of another. */
export function useDraft(): DraftEditor {
  const [history, setHistory] = useState(() => parseHistory(playerStorage.get(STORAGE_KEY)));
  const [isSaved, setSaved] = useState(true);
  const latest = useRef(history);

  function applyHistory(next: History): void {
    latest.current = next;
    setHistory(next);
  }

  function updateHistory(change: (history: History) => History, announcement?: string): void {
    const next = change(latest.current);
    if (next === latest.current) return;
    setSaved(playerStorage.set(STORAGE_KEY, serializeHistory(next)));
    applyHistory(next);
    if (announcement) announce(announcement);
  }

  const undoEdit = (): void => updateHistory(undo, t('undone'));
  const redoEdit = (): void => updateHistory(redo, t('redone'));

  useEffect(() => {
    const handleStorage = ({ key }: StorageEvent): void => {
      if (key?.endsWith(STORAGE_KEY)) applyHistory(parseHistory(playerStorage.get(STORAGE_KEY)));
    };
    const handleKeyDown = (event: KeyboardEvent): void => {
      const key = getKey(event);
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
      if (document.querySelector('dialog[open]')) return;
      event.preventDefault();
      (key === 'y' || event.shiftKey ? redoEdit : undoEdit)();
    };
    const listeners = new AbortController();
    addEventListener('storage', handleStorage, { signal: listeners.signal });
    addEventListener('keydown', handleKeyDown, { signal: listeners.signal });
    return () => listeners.abort();
  }, []);

  return {
    draft: history.draft,
    edit: (change, field) => updateHistory((current) => recordEdit(current, change(current.draft), field)),
    select: (position) =>
      updateHistory((current) => ({ ...current, draft: selectRoom(current.draft, position), lastField: undefined })),
    others: history.others,
    replace: (draft) =>
      updateHistory((current) => recordEdit(current, draft), t('nowEditing', { title: draft.title || t('untitled') })),
    discard(other) {
      // The next row moves under the pointer.
      guardTaps();
      updateHistory((current) => discardDraft(current, other), t('discarded'));
    },
    isSaved,
    undo: history.past.length > 0 ? undoEdit : undefined,
    redo: history.future.length > 0 ? redoEdit : undefined,
  };
}
