export interface TextStorage {
  get(key: string): string | undefined;
  /** Removes the key if `value` is undefined. Returns false if the browser refused the write. */
  set(key: string, value?: string): boolean;
  keys(): string[];
}

const PREFIX = 'mazemind.';

/**
 * Writes that the browser refused, because its storage is blocked or full. They are mirrored in `history.state`, which
 * survives a reload and, unlike `window.name`, cannot be read by the next site in the tab.
 */
const unsaved = new Map<string, string | undefined>(history.state?.unsaved);

/** Copies the refused writes to the current history entry. Call it after each navigation within the page. */
export function syncHistoryState(): void {
  // Safari throws after 100 calls in 30 seconds. The next call writes everything again.
  if (unsaved.size > 0 || history.state) ignoreErrors(() => history.replaceState({ unsaved }, ''));
}

function createTextStorage(name: 'localStorage' | 'sessionStorage'): TextStorage {
  return {
    get: (key) =>
      unsaved.has(name + key)
        ? unsaved.get(name + key)
        : ignoreErrors(() => window[name].getItem(PREFIX + key) ?? undefined),
    set(key, value) {
      unsaved.set(name + key, value);
      ignoreErrors(() => {
        if (value === undefined) window[name].removeItem(PREFIX + key);
        else window[name].setItem(PREFIX + key, value);
        unsaved.delete(name + key);
      });
      syncHistoryState();
      return !unsaved.has(name + key);
    },
    keys() {
      const savedKeys = stripPrefix(PREFIX, ignoreErrors(() => Object.keys(window[name])) ?? []);
      return [...new Set([...stripPrefix(name, [...unsaved.keys()]), ...savedKeys])].filter(
        (key) => this.get(key) !== undefined,
      );
    },
  };
}

function ignoreErrors<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

/** Returns the `keys` that start with `prefix`, without it. */
function stripPrefix(prefix: string, keys: string[]): string[] {
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** Returns a view of the keys of `storage` that start with `prefix`. */
export function withPrefix(storage: TextStorage, prefix: string): TextStorage {
  return {
    get: (key) => storage.get(prefix + key),
    set: (key, value) => storage.set(prefix + key, value),
    keys: () => stripPrefix(prefix, storage.keys()),
  };
}

export function clearStorage(storage: TextStorage): void {
  for (const key of storage.keys()) storage.set(key);
}

/** For settings of the device or the tab only. A player's data goes in `playerStorage` or `playerTabStorage`. */
export const deviceStorage = createTextStorage('localStorage');
export const tabStorage = createTextStorage('sessionStorage');
