import './games.css';
import type { VNode } from 'preact';
import { CLASSIC_CODE } from '../../../../shared/games/maze/codes.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { Page } from '../../engine/shell/page.tsx';
import { AnotherMaze } from '../maze/play/another-maze.tsx';
import { CreatePartyCard } from '../party/create-party-card.tsx';
import { PlayMastermind } from '../race/play-mastermind.tsx';
import { playerRecord } from './menu/record.ts';

const t = createTranslator('moreGames');

/** Everything to play that is not one of today's puzzles. */
export function GamesPage(): VNode {
  const canPublish = playerRecord.use()?.policy.publishing !== false;
  return (
    <Page title={t('title')} class="more-games">
      <h1>{t('title')}</h1>
      <PlayMastermind />
      <section class="card">
        <p class="eyebrow">{t('mazesEyebrow')}</p>
        <h2>{t('mazesHeading')}</h2>
        <p class="muted">{t('newMaze')}</p>
        <AnotherMaze />
        <div class="row fill">
          <a class="button" href={`m/${CLASSIC_CODE}`}>
            {t('playClassic')}
          </a>
          <a class="button" href="learn">
            {t('learnClues')}
          </a>
        </div>
        <p class="muted">{t(canPublish ? 'drawAndShare' : 'draw')}</p>
        <a class="button" href="editor">
          {t('openEditor')}
        </a>
      </section>
      <CreatePartyCard />
      <section class="card">
        <h2>{t('boardHeading')}</h2>
        <p class="muted">{t('boardSummary')}</p>
        <a class="button" href="board">
          {t('watchBoard')}
        </a>
      </section>
    </Page>
  );
}
