import { lazy } from '../../engine/components/lazy.tsx';
import type { GamePages } from '../../engine/shell/games.ts';

export const partyPages: GamePages = {
  routes: { 'p/*': lazy(async () => (await import('./party-page.tsx')).PartyPage) },
  codePrefix: 'P',
  ResumeLink: lazy(async () => (await import('./resume-link.tsx')).PartyResumeLink),
};
