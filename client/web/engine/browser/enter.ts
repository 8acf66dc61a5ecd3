// Routes the Enter key either to a game that listens for it, or to the focused button.

let listenerCount = 0;

/** Registers a game as a listener for Enter. Returns the function that unregisters it. */
export function claimEnter(): () => void {
  listenerCount++;
  return () => void listenerCount--;
}

/** If a game listens for Enter, moves the focus off the button that was last pressed, which would get it instead. */
export function returnEnterToGame(): void {
  if (listenerCount > 0) document.querySelector('main')?.focus({ preventScroll: true });
}

// Key repeat would activate a button repeatedly, and then the button that replaces it.
addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault());
