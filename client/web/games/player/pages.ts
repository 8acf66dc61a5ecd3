import { lazy } from '../../engine/components/lazy.tsx';
import type { GamePages } from '../../engine/shell/games.ts';
import { FrontPage } from './front/front-page.tsx';
import { PendingNotice } from './menu/pending-notice.tsx';
import { PlayerButton } from './menu/player-button.tsx';

export const playerPages: GamePages = {
  routes: {
    '': FrontPage,
    games: lazy(async () => (await import('./games-page.tsx')).GamesPage),
    history: lazy(async () => (await import('./history/history-page.tsx')).HistoryPage),
    privacy: lazy(async () => (await import('./menu/privacy-page.tsx')).PrivacyPage),
  },
  HeaderItem: PlayerButton,
  GlobalOverlay: PendingNotice,
};
