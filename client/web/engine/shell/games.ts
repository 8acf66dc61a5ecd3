import { type ComponentType, createContext } from 'preact';

/** A game's routes and its extensions of the shell. */
export interface GamePages {
  /** By path, with `*` for a code: `editor`, `m/*`. The front page's path is empty. An exact path wins over a `*`. */
  routes: Record<string, ComponentType<{ code: string }>>;
  /** The letter that its codes start with. In lower case, it is also the first part of their paths. */
  codePrefix?: string;
  /** Returns the path for an alias such as `classic`. */
  getAliasPath?(code: string): string | undefined;
  /** The front page's link to a game whose path was passed to `updateRecentGames`. */
  ResumeLink?: ComponentType<{ code: string }>;
  /** A button at the end of the header. */
  HeaderItem?: ComponentType;
  /** Rendered on every page: for instance, a call to a race that is starting. */
  GlobalOverlay?: ComponentType;
}

/** The site's games, for the shell's router, header and links. */
export const GamesContext = createContext<readonly GamePages[]>([]);
