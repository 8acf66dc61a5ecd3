import { h } from 'preact';
import { LADDER_CODE } from '../../../../shared/games/race/codes.ts';
import { lazy } from '../../engine/components/lazy.tsx';
import type { GamePages } from '../../engine/shell/games.ts';
import { pendingRaces } from './pending-races.ts';

// It renders nothing if it fails to load.
const InvitationBanner = lazy(
  async () => (await import('./invitation-banner.tsx')).InvitationBanner,
  () => h('span', null),
);

export const racePages: GamePages = {
  routes: {
    'r/*': lazy(async () => (await import('./race-page.tsx')).RacePage),
    'code/*': lazy(async () => (await import('./day-page.tsx')).DayPage),
    [`board/${LADDER_CODE}`]: lazy(async () => (await import('./board-page.tsx')).BoardPage),
  },
  codePrefix: 'R',
  ResumeLink: lazy(async () => (await import('./resume-race-link.tsx')).ResumeRaceLink),
  GlobalOverlay: () => pendingRaces.use().map((race) => h(InvitationBanner, { key: race, race })),
};
