import { useLayoutEffect, useRef } from 'preact/hooks';
import { claimEnter, returnEnterToGame } from './enter.ts';

/** Elements whose key events do not go to the game. */
const INPUT_SELECTOR = 'input,textarea,select,dialog';

/**
 * Returns the pressed key: `a`, `7`, `ArrowUp`. A letter is in lower case. On a layout without Latin letters, it is the
 * one that a US keyboard has in that position, and the top row gives digits on every layout.
 */
export function getKey({ key = '', code = '', shiftKey }: KeyboardEvent): string {
  const [, letter, digit] = /^Key(.)|^Digit(.)/.exec(code) ?? [];
  // Hebrew has an apostrophe in the place of W.
  const isNonLatin = /[^ -~]|^'$/.test(key);
  const resolvedKey = (isNonLatin && letter) || (!shiftKey && digit) || key;
  return resolvedKey.length === 1 ? resolvedKey.toLowerCase() : resolvedKey;
}

/**
 * Passes a game the keys that are pressed outside fields and dialogs, without Ctrl, Alt or Meta. `onKey` returns
 * whether it handled the key. `onEnter` gets an Enter that is not pressing a button or a link.
 */
export function useKeys(onKey: (key: string, event: KeyboardEvent) => boolean, onEnter?: () => void): void {
  const handlers = useRef({ onKey, onEnter });
  handlers.current = { onKey, onEnter };

  useLayoutEffect(() => {
    function handleKeyDown(event: KeyboardEvent): void {
      const { onKey, onEnter } = handlers.current;
      const key = getKey(event);
      const isOnButton = (key === 'Enter' || key === ' ') && (event.target as Element).closest('a,button,summary');
      if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented || isOnButton) return;
      if ((event.target as Element).closest(INPUT_SELECTOR)) return;
      if (key === 'Enter' && onEnter) onEnter();
      else if (!onKey(key, event)) return;
      event.preventDefault();
      returnEnterToGame();
    }
    const releaseEnter = onEnter && claimEnter();
    addEventListener('keydown', handleKeyDown);
    return () => {
      releaseEnter?.();
      removeEventListener('keydown', handleKeyDown);
    };
  }, [!onEnter]);
}
