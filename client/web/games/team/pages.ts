import { lazy } from '../../engine/components/lazy.tsx';
import type { GamePages } from '../../engine/shell/games.ts';

export const teamPages: GamePages = {
  routes: {
    team: lazy(async () => (await import('./start-page.tsx')).TeamStartPage),
    't/*': lazy(async () => (await import('./team-page.tsx')).TeamPage),
  },
  codePrefix: 'T',
  ResumeLink: lazy(async () => (await import('./resume-link.tsx')).TeamResumeLink),
};
