import type { VNode } from 'preact';
import { LocationProvider } from 'preact-iso/router';
import { areDeferredSectionsLoaded, currentLanguage } from './engine/session/language.ts';
import { GamesContext } from './engine/shell/games.ts';
import { Header } from './engine/shell/header.tsx';
import { Router } from './engine/shell/router.tsx';
import { groupPages } from './games/group/pages.ts';
import { mazePages } from './games/maze/pages.ts';
import { partyPages } from './games/party/pages.ts';
import { playerPages } from './games/player/pages.ts';
import { racePages } from './games/race/pages.ts';
import { teamPages } from './games/team/pages.ts';

/** The one list of the site's games. */
const GAMES = [mazePages, racePages, partyPages, teamPages, ...groupPages, playerPages];

export function App(): VNode {
  currentLanguage.use();
  areDeferredSectionsLoaded.use();
  return (
    <LocationProvider>
      <GamesContext.Provider value={GAMES}>
        <Header />
        {GAMES.map(({ GlobalOverlay }) => GlobalOverlay && <GlobalOverlay key={GlobalOverlay} />)}
        <Router />
      </GamesContext.Provider>
    </LocationProvider>
  );
}
