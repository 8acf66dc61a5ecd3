import { nanoid } from 'nanoid';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Fault } from '../../../../../shared/games/maze/fault.ts';
import { MAX_FILE_BYTES } from '../../../../../shared/games/maze/file.ts';
import { generateMaze } from '../../../../../shared/games/maze/generator.ts';
import { DIFFICULTIES, type Maze } from '../../../../../shared/games/maze/maze.ts';
import { saveFile } from '../../../engine/browser/save-file.ts';
import { announce } from '../../../engine/components/announce.ts';
import { Dialog } from '../../../engine/components/dialog.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { createBlankDraft, toDraft } from './draft.ts';
import { FaultsDialog } from './faults-dialog.tsx';
import { createDraftFile, type OpenResult, openFile } from './files.ts';
import { formatFault } from './format-fault.ts';
import type { DraftEditor } from './use-draft.ts';

const t = createTranslator('editor');

interface ToolbarProps {
  editor: DraftEditor;
  /** The drawing as a maze, once it is finished. */
  maze: Maze | undefined;
}

export function Toolbar({ editor: { draft, replace, undo, redo }, maze }: ToolbarProps): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const [faults, setFaults] = useState<Fault[]>();
  const [isStarting, setStarting] = useState(false);

  async function handleFileChange(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    const opened = await readDraftFile(file);
    // Otherwise choosing the same file again, after fixing it, would fire no event.
    input.value = '';
    if (opened.ok) replace(opened.draft);
    else setFaults(opened.faults);
  }

  function saveDraft(): void {
    const { name, text } = createDraftFile(draft, maze);
    saveFile(new Blob([text], { type: 'application/json' }), name);
    announce(t(maze ? 'savingMaze' : 'savingDraft', { name }));
  }

  return (
    <div class="editor-tools">
      <button type="button" onClick={() => setStarting(true)}>
        {t('new')}
      </button>
      <button type="button" onClick={() => picker.current?.click()}>
        {t('open')}
      </button>
      <button type="button" onClick={saveDraft}>
        {t('save')}
      </button>
      <button type="button" aria-disabled={!undo} onClick={undo}>
        {t('undo')}
      </button>
      <button type="button" aria-disabled={!redo} onClick={redo}>
        {t('redo')}
      </button>
      <input ref={picker} type="file" hidden onChange={(event) => handleFileChange(event.currentTarget)} />
      {faults && (
        <FaultsDialog
          title={t('cannotOpenTitle')}
          summary={t(faults.length > 0 ? 'invalidFile' : 'unreadableFile')}
          faults={faults.map(formatFault)}
          onClose={() => setFaults(undefined)}
        />
      )}
      {isStarting && (
        <Dialog title={t('newTitle')} onClose={() => setStarting(false)}>
          <form method="dialog" class="stack">
            <p class="muted">{t('newKeepsCurrent')}</p>
            <button type="submit" class="primary" onClick={() => replace(createBlankDraft(nanoid()))}>
              {t('blankMaze')}
            </button>
            <p>{t('generatedMaze')}</p>
            <div class="row fill ">
              {DIFFICULTIES.map((difficulty) => (
                <button
                  key={difficulty}
                  type="submit"
                  onClick={() => replace(toDraft(generateMaze(difficulty, nanoid())))}
                >
                  {t(`difficulty_${difficulty}`)}
                </button>
              ))}
            </div>
          </form>
        </Dialog>
      )}
    </div>
  );
}

async function readDraftFile(file: File): Promise<OpenResult> {
  const bytes = await file
    .slice(0, MAX_FILE_BYTES + 1)
    .arrayBuffer()
    .catch(() => undefined);
  return bytes ? openFile(new Uint8Array(bytes)) : { ok: false, faults: [] };
}
