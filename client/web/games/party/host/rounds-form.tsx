import type { VNode } from 'preact';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { getRoundGame, type RoundGame } from '../../../../../shared/games/party/rounds.ts';
import { announce } from '../../../engine/components/announce.ts';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { ownMazes } from '../../maze/editor/own-mazes.ts';
import { formatGameName } from '../components/format.ts';
import { readMazeFiles } from './maze-files.ts';
import { useOptimisticSettings } from './settings.tsx';

const t = createTranslator('partyHost');

/** The rounds to come: each a game, or a maze of the host's own, which the server keeps until its round starts. */
export function RoundsForm({ view }: { view: PartyView }): VNode {
  const { party, queue = [] } = view;
  const { run, errorNotice } = useAction();
  const { shown, change, errorNotice: settingsError } = useOptimisticSettings(view);
  const published = ownMazes.use();
  const all = Array.from({ length: view.rounds }, (_, index) => index + 1);
  const getGame = (round: number): RoundGame => getRoundGame(shown.games, round);
  const getQueuedTitle = (round: number): string | undefined => queue.find((own) => own.round === round)?.title;
  const remainingRounds = all.slice(view.round);
  // Own mazes replace generated mazes before any other game.
  const free = remainingRounds
    .filter((round) => getQueuedTitle(round) === undefined)
    .sort((a, b) => Number(getGame(a) !== 'maze') - Number(getGame(b) !== 'maze'));

  async function queueMazes(mazes: unknown[]): Promise<void> {
    if (mazes.length > free.length) {
      throw new Error(t('tooManyMazes', { count: free.length }));
    }
    for (const [index, round] of free.slice(0, mazes.length).entries()) {
      await client.send('party.queue', { party, round, definition: mazes[index] });
    }
    announce(t('mazesAdded', { count: mazes.length }));
  }

  async function openFiles(input: HTMLInputElement): Promise<void> {
    const files = [...(input.files ?? [])];
    // Otherwise the same file, once corrected, could not be chosen again.
    input.value = '';
    const { mazes, faults } = await readMazeFiles(files);
    await queueMazes(mazes);
    if (faults.length > 0) throw new Error(faults.join('\n'));
  }

  /** A maze's author is sent its plan. */
  async function addPublished(maze: string): Promise<void> {
    const { plan } = await client.send('maze.look', { maze });
    void client.send('unsubscribe', { maze });
    await queueMazes([plan]);
  }

  const choose = (chosen: number, game: RoundGame): void =>
    change({ games: all.map((round) => (round === chosen ? game : getGame(round))) });
  return (
    <>
      <ol class="party-rounds">
        {remainingRounds.map((round) => (
          <li key={round}>
            {getQueuedTitle(round) === undefined ? (
              <GameChoice
                games={view.availableGames ?? []}
                round={round}
                game={getGame(round)}
                onChoose={(game) => choose(round, game)}
              />
            ) : (
              <p class="party-line">
                <span>{t.rich('ownRound', { round, title: <bdi class="strong">{getQueuedTitle(round)}</bdi> })}</span>
                <button
                  type="button"
                  aria-label={t('dropLabel', { round })}
                  onClick={() => run(() => client.send('party.queue', { party, round }))}
                >
                  {t('drop')}
                </button>
              </p>
            )}
          </li>
        ))}
      </ol>
      <h3 class="eyebrow">{t('ownMazes')}</h3>
      <div class="row fill">
        {published.map(({ maze, title }) => (
          <button key={maze} type="button" onClick={() => run(() => addPublished(maze))}>
            {t.rich('addMaze', { title: <bdi translate={false}>{title}</bdi> })}
          </button>
        ))}
        <label class="button party-file">
          {t('openFiles')}
          <input type="file" class="unseen" multiple onChange={(event) => run(() => openFiles(event.currentTarget))} />
        </label>
      </div>
      {errorNotice ?? settingsError}
    </>
  );
}

function GameChoice({
  games,
  round,
  game,
  onChoose,
}: {
  games: RoundGame[];
  round: number;
  game: RoundGame;
  onChoose(game: RoundGame): void;
}): VNode {
  return (
    <label class="party-line">
      <span>{t('roundNumber', { round })}</span>
      <select value={game} onChange={({ currentTarget }) => onChoose(currentTarget.value as RoundGame)}>
        {games.map((option) => (
          <option key={option} value={option}>
            {formatGameName(option)}
          </option>
        ))}
      </select>
    </label>
  );
}
