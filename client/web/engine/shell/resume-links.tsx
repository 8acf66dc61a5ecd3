import type { VNode } from 'preact';
import { useContext, useEffect } from 'preact/hooks';
import { listRecentGames, updateRecentGames } from '../session/recent-games.ts';
import { GamesContext } from './games.ts';

/** A resumable game. Its code follows `label`. */
export interface ResumeState {
  label: string;
  isLive: boolean;
}

/** Links to the games that this player has left open, each rendered by its own game. */
export function ResumeLinks(): VNode {
  const games = useContext(GamesContext);
  return (
    <div class="resume-links">
      {listRecentGames().map((path) => {
        const [section, code = ''] = path.split('/');
        const GameLink = games.find(({ codePrefix }) => codePrefix?.toLowerCase() === section)?.ResumeLink;
        return GameLink && <GameLink key={path} code={code} />;
      })}
    </div>
  );
}

interface ResumeLinkProps {
  path: string;
  /** Undefined until the server has answered, and false if the game can no longer be resumed. */
  state: ResumeState | false | undefined;
}

export function ResumeLink({ path, state }: ResumeLinkProps): VNode | null {
  useEffect(() => {
    if (state === false) updateRecentGames(path, false);
  }, [state === false]);
  if (!state) return null;
  return (
    <a class={state.isLive ? 'button primary' : 'button'} href={path}>
      {state.label} <span translate={false}>{path.split('/')[1]}</span>
    </a>
  );
}
