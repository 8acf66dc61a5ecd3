import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Maze } from '../../../../../shared/games/maze/maze.ts';
import { useAction } from '../../../engine/components/use-action.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { isProfileLoaded } from '../../../engine/session/profile.ts';
import { useGame } from '../../../engine/session/use-game.ts';
import { type Draft, toMaze } from './draft.ts';
import { MazeList } from './maze-list.tsx';
import { canPublish, type OwnMaze, ownMazes } from './own-mazes.ts';
import { compareMazes, type Publication, readPublication, savePublication } from './publication.ts';
import { PublishedDialog } from './published-dialog.tsx';

const t = createTranslator('editor');

interface PublisherProps {
  draft: Draft;
  /** The drawing as a maze, once it is finished. */
  maze: Maze | undefined;
  /** Called instead of publishing while `maze` is undefined. */
  onUnfinished(): void;
}

/** The button that publishes or corrects a maze, and the list of the player's published ones. */
export function Publisher(props: PublisherProps): VNode {
  const [selected, setSelected] = useState<OwnMaze>();
  const publication = readPublication(props.draft);
  const isAllowed = canPublish.use();
  const isPolicyKnown = isProfileLoaded.use();

  function showPublished({ maze, title }: OwnMaze): void {
    ownMazes.set([{ maze, title }, ...ownMazes.get().filter((other) => other.maze !== maze)]);
    setSelected({ maze, title });
  }

  return (
    <>
      {!isAllowed && <p class="muted editor-note">{t('publishingDisabled')}</p>}
      {isPolicyKnown &&
        isAllowed &&
        (publication ? (
          <RepublishButton {...props} publication={publication} onPublished={showPublished} />
        ) : (
          <PublishButton {...props} onPublished={showPublished} />
        ))}
      <MazeList
        heading={t('publishedMazes')}
        rows={ownMazes.use().map((own) => ({
          key: own.maze,
          title: own.title,
          detail: own.maze,
          onOpen: () => setSelected(own),
        }))}
      />
      {selected && (
        <PublishedDialog
          {...selected}
          isBeingEdited={selected.maze === publication?.code}
          onClose={() => setSelected(undefined)}
        />
      )}
    </>
  );
}

interface ButtonProps extends PublisherProps {
  onPublished(published: OwnMaze): void;
}

function RepublishButton({ publication, ...props }: ButtonProps & { publication: Publication }): VNode {
  const { code, revision } = publication;
  const { view, refusal } = useGame('maze', code);
  const { run, isBusy, errorNotice } = useAction();
  const { draft, maze, onUnfinished, onPublished } = props;
  // The maze has been withdrawn.
  if (refusal) return <PublishButton {...props} />;

  const change = view?.plan ? compareMazes(view.plan, maze ?? toMaze(draft)) : 'nothing';
  if (change === 'layout') {
    return (
      <>
        <PublishButton {...props} label={t('publishAsNew')} />
        <p class="muted editor-note">{t('layoutChanged', { code })}</p>
      </>
    );
  }
  if (change === 'texts' && (view?.revision ?? 0) > revision && !isBusy) {
    return (
      <>
        <p class="problem" role="alert">
          {t('error_maze_revision_conflict')}
        </p>
        <a class="button primary" href={`editor/${code}`}>
          {t('openLatest')}
        </a>
      </>
    );
  }

  async function publishCorrections(): Promise<void> {
    if (!maze) return onUnfinished();
    const latest = await client.send('maze.look', { maze: code });
    const isChanged = latest.plan && compareMazes(latest.plan, maze) !== 'nothing';
    const published = isChanged ? await client.send('maze.revise', { maze: code, definition: maze, revision }) : latest;
    savePublication(draft, published);
    onPublished(published);
  }

  return (
    <>
      <button type="button" class="primary" aria-disabled={isBusy} onClick={() => run(publishCorrections)}>
        {t(change === 'texts' ? 'publishCorrections' : 'showLink')}
      </button>
      {errorNotice}
      {change === 'texts' && <p class="muted editor-note">{t('textsChanged', { code })}</p>}
    </>
  );
}

function PublishButton({ draft, maze, onUnfinished, onPublished, label }: ButtonProps & { label?: string }): VNode {
  const { run, isBusy, errorNotice } = useAction();

  async function publishMaze(): Promise<void> {
    if (!maze) return onUnfinished();
    const view = await client.send('maze.create', { definition: maze });
    savePublication(draft, view);
    onPublished(view);
  }

  return (
    <>
      <button type="button" class="primary" aria-disabled={isBusy} onClick={() => run(publishMaze)}>
        {isBusy ? t('publishing') : (label ?? t('publish'))}
      </button>
      {errorNotice}
    </>
  );
}
