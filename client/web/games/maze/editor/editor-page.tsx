import './editor.css';
import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { getLocale } from '../../../engine/i18n/locale.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { Page } from '../../../engine/shell/page.tsx';
import { Drawing } from './drawing.tsx';
import { FaultsDialog } from './faults-dialog.tsx';
import { MazeForm } from './maze-form.tsx';
import { MazeList } from './maze-list.tsx';
import { Publisher } from './publisher.tsx';
import { Reopen } from './reopen.tsx';
import { RoomForm } from './room-form.tsx';
import { Toolbar } from './toolbar.tsx';
import { useDraft } from './use-draft.ts';
import { formatProblem, validateDraft } from './validation.ts';
import { ValidationCard } from './validation-card.tsx';

const t = createTranslator('editor');

export function EditorPage({ code }: { code: string }): VNode {
  return code ? <Reopen code={code} /> : <Editor />;
}

function Editor(): VNode {
  const editor = useDraft();
  const { draft } = editor;
  const validation = useMemo(() => validateDraft(draft), [draft, getLocale()]);
  const [showsProblems, setShowsProblems] = useState(false);

  // On a phone a room's fields are below the map, and may be off the screen.
  const fields = useRef<HTMLDivElement>(null);
  const showFields = (): void => fields.current?.scrollIntoView({ block: 'nearest' });

  return (
    <Page title={t('title')} class="editor">
      <div class="editor-head">
        <h1>{t('heading')}</h1>
        <Toolbar editor={editor} maze={validation.maze} />
      </div>
      <div class="stack editor-table">
        <Drawing editor={editor} validation={validation} onTapRoom={showFields} />
        <ValidationCard draft={draft} validation={validation} />
        {!editor.isSaved && <p class="problem editor-note">{t('notSaved')}</p>}
        <p class="muted editor-note editor-help">
          {t('pointerHelp')}{' '}
          <span id="editor-keys">{t.rich('keyboardHelp', { kbd: (key) => <kbd translate={false}>{key}</kbd> })}</span>
        </p>
      </div>
      <RoomForm editor={editor} validation={validation} fields={fields} />
      <div class="stack">
        <MazeForm editor={editor} validation={validation} />
        <Publisher draft={draft} maze={validation.maze} onUnfinished={() => setShowsProblems(true)} />
        <MazeList
          heading={t('otherDrawings')}
          rows={editor.others.map((other) => ({
            key: other.id,
            title: other.title || t('untitled'),
            detail: `${other.rows} × ${other.columns}`,
            onOpen: () => editor.replace(other),
            onDiscard: () => editor.discard(other),
          }))}
        />
      </div>
      {showsProblems && (
        <FaultsDialog
          title={t('unfinishedTitle')}
          summary={t('unfinishedSummary')}
          faults={validation.problems.map((problem) => formatProblem(draft, problem))}
          onClose={() => setShowsProblems(false)}
        />
      )}
    </Page>
  );
}
