import { lazy } from '../../engine/components/lazy.tsx';
import type { GamePages } from '../../engine/shell/games.ts';

const LoginPage = lazy(async () => (await import('./login-page.tsx')).LoginPage);

/** One entry for each kind of code: a group's own, an invitation and a login card. */
export const groupPages: GamePages[] = [
  {
    routes: {
      groups: lazy(async () => (await import('./groups-page.tsx')).GroupsPage),
      'c/*': lazy(async () => (await import('./group-page.tsx')).GroupPage),
    },
    codePrefix: 'C',
  },
  { routes: { 'j/*': lazy(async () => (await import('./join-page.tsx')).GroupJoinPage) }, codePrefix: 'J' },
  { routes: { login: LoginPage, 'l/*': LoginPage }, codePrefix: 'L' },
];
