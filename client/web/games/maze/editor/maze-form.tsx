import type { VNode } from 'preact';

import { TRAP_PENALTY } from '../../../../../shared/games/maze/clues.ts';
import { type Grid, MAX_ROOMS } from '../../../../../shared/games/maze/maze.ts';
import { Checkbox } from '../../../engine/components/checkbox.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { countRoomsOutsideGrid, resizeGrid } from './draft.ts';
import { EditorField } from './editor-field.tsx';
import type { DraftEditor } from './use-draft.ts';
import type { Problem, Validation } from './validation.ts';

const t = createTranslator('editor');

const LENGTHS = Array.from({ length: MAX_ROOMS }, (_, index) => index + 1);

export function MazeForm({
  editor: { draft, edit },
  validation,
}: {
  editor: DraftEditor;
  validation: Validation;
}): VNode {
  const outsideCount = countRoomsOutsideGrid(draft);
  const findProblem = (field: Problem['field']): Problem | undefined =>
    validation.problems.find((problem) => problem.position === undefined && problem.field === field);
  const renderDimensionSelect = (label: string, dimension: keyof Grid): VNode => (
    <label class="field">
      {label}
      <select
        value={draft[dimension]}
        onChange={(e) => edit((current) => resizeGrid(current, dimension, Number(e.currentTarget.value)))}
      >
        {LENGTHS.map((length) => (
          <option key={length}>{length}</option>
        ))}
      </select>
    </label>
  );

  return (
    <section class="card" aria-labelledby="editor-maze">
      <h2 id="editor-maze">{t('mazeHeading')}</h2>
      <EditorField
        label={t('titleLabel')}
        kind="line"
        value={draft.title}
        onValue={(title) => edit((current) => ({ ...current, title }), 'title')}
        problem={findProblem('title')}
      />
      <EditorField
        label={t('descriptionLabel')}
        kind="prose"
        value={draft.description}
        placeholder={t('descriptionPlaceholder')}
        onValue={(description) => edit((current) => ({ ...current, description }), 'description')}
        problem={findProblem('description')}
      />
      <div class="editor-pair">
        {renderDimensionSelect(t('rows'), 'rows')}
        {renderDimensionSelect(t('columns'), 'columns')}
      </div>
      <p class="muted editor-note" aria-live="polite">
        {t('gridSize', { rows: draft.rows, columns: draft.columns, count: draft.rows * draft.columns, max: MAX_ROOMS })}{' '}
        {outsideCount > 0 && <b>{t('roomsOutside', { count: outsideCount })}</b>}
      </p>
      <div>
        <Checkbox
          label={t('clues')}
          isChecked={draft.clues}
          onToggle={() => edit((current) => ({ ...current, clues: !current.clues }))}
        />
        <p class="muted editor-note">{t('cluesHelp', { penalty: TRAP_PENALTY })}</p>
      </div>
    </section>
  );
}
