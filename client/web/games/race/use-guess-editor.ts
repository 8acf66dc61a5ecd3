import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Refusal } from '../../../../shared/engine/refusal.ts';
import { MAX_GUESSES, PEGS } from '../../../../shared/games/race/code.ts';
import type { RaceView } from '../../../../shared/games/race/protocol.ts';
import { hasFinished } from '../../../../shared/games/race/race.ts';
import { returnEnterToGame } from '../../engine/browser/enter.ts';
import { useKeys } from '../../engine/browser/keys.ts';
import { announce } from '../../engine/components/announce.ts';
import { formatError } from '../../engine/components/format-error.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { client } from '../../engine/session/connection.ts';
import { useOfflineNote } from '../../engine/session/offline.ts';
import { type Draft, loadDraft, saveDraft } from './draft.ts';
import { formatPegInput, type PegInput, parsePegInput } from './peg-input.ts';
import { formatColorNames, formatFeedback, getPegAlphabet } from './peg-text.ts';
import { findOwnPlayer } from './players.ts';

const t = createTranslator('race');

/** Far longer than four colour names. The rest of a paste is dropped. */
const MAX_INPUT_LENGTH = 200;

interface EditorState extends Pick<Draft, 'pending'> {
  /** The keystrokes so far. */
  input: string;
  /** The player has been warned that this guess repeats an earlier one. */
  isRepeatConfirmed?: boolean;
  error?: string;
}

export interface GuessEditor extends Draft, Pick<EditorState, 'error'> {
  /** False for a spectator, and for a player who has finished. */
  isEnabled: boolean;
  addPeg(color: string): void;
  removePeg(): void;
  submitGuess(): void;
}

/** The state of the guess that is being entered by keyboard or palette. */
export function useGuessEditor(view: RaceView): GuessEditor {
  const { race } = view;
  const ownPlayer = findOwnPlayer(view);
  const isEnabled = !!ownPlayer && !hasFinished(ownPlayer.feedback);
  const [initialState, setRenderedState] = useState<EditorState>(() => {
    const { pegs, pending } = loadDraft(race);
    return { input: formatPegInput(pegs), pending };
  });
  // Several keys can arrive between two renders, so handlers read the state from this ref.
  const state = useRef(initialState);

  function updateState(changes: Partial<EditorState>, announcement = changes.error): void {
    state.current = { ...state.current, error: undefined, isRepeatConfirmed: false, ...changes };
    saveDraft(race, { pegs: parseInput(state.current.input).pegs.slice(0, PEGS), pending: state.current.pending });
    setRenderedState(state.current);
    if (announcement) announce(announcement);
  }

  function appendInput(text: string): void {
    const input = (state.current.input + text).slice(0, MAX_INPUT_LENGTH);
    const parsed = parseInput(input);
    const { pegs } = parsed;
    const error = parsed.isAmbiguous ? undefined : getInputError(parsed);
    const hasChanged = pegs.length <= PEGS && pegs !== parseInput(state.current.input).pegs;
    const change =
      pegs.length === PEGS ? t('rowReady', { pegs: formatColorNames(pegs) }) : formatColorNames(pegs.slice(-1));
    updateState({ input, error }, error ?? (hasChanged ? change : undefined));
  }

  function addPeg(color: string): void {
    const { pegs } = parseInput(state.current.input);
    if (pegs.length >= PEGS) {
      updateState({ error: t('rowFull') });
    } else {
      state.current.input = formatPegInput(pegs);
      appendInput(formatPegInput(color));
    }
  }

  function removePeg(): void {
    const input = parseInput(state.current.input).withoutLastToken;
    const parsed = parseInput(input);
    const error = getInputError(parsed);
    updateState(
      { input, error },
      error ?? (parsed.pegs ? t('rowNow', { pegs: formatColorNames(parsed.pegs) }) : t('rowEmpty')),
    );
  }

  async function submitGuess(): Promise<void> {
    const { input, pending, isRepeatConfirmed } = state.current;
    const parsed = parseInput(input);
    const guess = parsed.pegs;
    const latestView = client.view('race', race);
    if (!latestView) return;
    if (pending) return updateState({ error: t('guessPending') });
    if (latestView.phase === 'countdown') return updateState({ error: t('countdownRunning') });
    const error = getInputError(parsed);
    if (error) return updateState({ error });
    if (guess.length < PEGS) return updateState({ error: t('pegsMissing', { count: PEGS - guess.length }) });
    const repeatedIndex = latestView.guesses.findIndex((row) => row.guess === guess);
    if (repeatedIndex >= 0 && !isRepeatConfirmed) {
      return updateState({ error: t('repeatedGuess', { number: repeatedIndex + 1 }), isRepeatConfirmed: true });
    }
    state.current.input = '';
    await sendGuess(guess, latestView.guesses.length);
  }

  async function sendGuess(guess: string, turn: number): Promise<void> {
    updateState({ pending: { guess, turn } });
    try {
      updateState({ pending: undefined }, formatAnswer(await client.send('race.guess', { race, guess, turn })));
    } catch (error) {
      const { code, view } = error as Refusal;
      const raceView = view?.kind === 'race' ? view : undefined;
      // It was stored before the previous page was closed.
      if (raceView?.guesses[turn]?.guess === guess) return updateState({ pending: undefined });
      updateState({ input: state.current.input || formatPegInput(guess), pending: undefined });
      if (raceView?.phase !== 'over') updateState({ error: code === 'stale' ? t('staleGuess') : formatError(error) });
    }
  }

  useEffect(() => {
    const { pending } = state.current;
    if (pending) void sendGuess(pending.guess, pending.turn);
  }, []);
  useOfflineNote(state.current.pending && t('guessOffline'));

  function handleKey(key: string, { repeat }: KeyboardEvent): boolean {
    if (!isEnabled || (key.length > 1 && key !== 'Backspace')) return false;
    if (key === 'Backspace') removePeg();
    else if (!repeat) appendInput(key);
    return true;
  }
  useKeys(handleKey, isEnabled ? submitGuess : undefined);

  useLayoutEffect(() => {
    if (!isEnabled) return;
    function handlePaste(event: ClipboardEvent): void {
      const text = event.clipboardData?.getData('text');
      if (!text || (event.target as Element).closest('dialog')) return;
      event.preventDefault();
      returnEnterToGame();
      appendInput(text);
    }
    addEventListener('paste', handlePaste);
    return () => removeEventListener('paste', handlePaste);
  }, [isEnabled]);

  const { input, pending, error } = state.current;
  return { pegs: parseInput(input).pegs.slice(0, PEGS), pending, error, isEnabled, addPeg, removePeg, submitGuess };
}

function parseInput(input: string): PegInput {
  return parsePegInput(input, getPegAlphabet());
}

/** Returns why the pegs may not be what the player meant: `brown` begins with three of them. */
function getInputError({ pegs, invalidCharacter }: PegInput): string | undefined {
  if (invalidCharacter) return t('invalidCharacter', { character: invalidCharacter });
  return pegs.length > PEGS ? t('tooManyPegs', { count: pegs.length, excess: pegs.length - PEGS }) : undefined;
}

/** Returns undefined once the race is over, since its result is announced instead. */
function formatAnswer({ phase, guesses }: RaceView): string | undefined {
  const row = guesses.at(-1);
  if (!row || phase === 'over') return undefined;
  const count = hasFinished(guesses) ? 0 : MAX_GUESSES - guesses.length;
  return t('answer', { pegs: formatColorNames(row.guess), feedback: formatFeedback(row), count });
}
