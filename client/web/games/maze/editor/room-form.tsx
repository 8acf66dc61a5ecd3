import type { Ref, VNode } from 'preact';
import { isTrap } from '../../../../../shared/games/maze/clues.ts';
import { DIRECTIONS } from '../../../../../shared/games/maze/direction.ts';
import { getPosition, REGIONS, type Region } from '../../../../../shared/games/maze/maze.ts';
import { START_POSITION } from '../../../../../shared/games/maze/run.ts';
import { Checkbox } from '../../../engine/components/checkbox.tsx';
import { Icon } from '../../../engine/components/icon.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import {
  type DraftRoom,
  getDraftRoom,
  getPassage,
  getTreasurePosition,
  PASSAGES,
  type Passage,
  withPassage,
  withRoom,
  withTreasure,
} from './draft.ts';
import { EditorField } from './editor-field.tsx';
import { getCell } from './labels.ts';
import { flipSign, isNegative, parseNumber, stripMinus } from './numbers.ts';
import type { DraftEditor } from './use-draft.ts';
import type { Problem, Validation } from './validation.ts';

const t = createTranslator('editor');

interface RoomFormProps {
  editor: DraftEditor;
  validation: Validation;
  /** The heading and the fields that are typed in. */
  fields: Ref<HTMLDivElement>;
}

export function RoomForm({ editor: { draft, edit }, validation, fields }: RoomFormProps): VNode {
  const position = getPosition(draft, draft.chosen);
  const room = getDraftRoom(draft, position);
  // Only the checkbox sets this: a minus is a loss on the map but a gain in a file, so a typed one is dropped.
  const heals = isNegative(room.penalty);
  const hasTreasure = position === getTreasurePosition(draft);
  const updateRoom = (value: Partial<DraftRoom>, field?: string): void =>
    edit((current) => withRoom(current, position, value), field);
  const findProblem = (field: Problem['field']): Problem | undefined =>
    validation.problems.find((problem) => problem.position === position && problem.field === field);

  return (
    <section class="card editor-room-form" aria-labelledby="editor-room">
      <div class="stack editor-fields" ref={fields}>
        <h2 id="editor-room">
          {position === START_POSITION ? t('entrance') : t('roomHeading', getCell(draft, position))}
        </h2>
        <div class="editor-pair">
          <EditorField
            label={t(heals ? 'healthGiven' : 'healthTaken')}
            kind="number"
            value={stripMinus(room.penalty)}
            onValue={(input) => updateRoom({ penalty: (heals ? '-' : '') + stripMinus(input) }, 'penalty')}
            problem={findProblem('penalty')}
          />
          <Checkbox
            label={t('heals')}
            isChecked={heals}
            onToggle={() => updateRoom({ penalty: flipSign(room.penalty) })}
          />
          {!findProblem('penalty') && (
            <p class="muted">
              {t(`${position === START_POSITION ? 'entrance' : 'room'}${heals ? 'Gives' : 'Takes'}`, {
                amount: stripMinus(room.penalty),
              })}{' '}
              {draft.clues && isTrap({ penalty: parseNumber(room.penalty) }) && <b>{t('isTrap')}</b>}
            </p>
          )}
        </div>
        <EditorField
          label={t('roomDescriptionLabel')}
          kind="prose"
          value={room.description}
          placeholder={t('roomDescriptionPlaceholder')}
          onValue={(description) => updateRoom({ description }, 'room description')}
          problem={findProblem('description')}
        />
      </div>
      <Checkbox label={t('dark')} isChecked={room.dark} onToggle={() => updateRoom({ dark: !room.dark })} />
      {draft.clues && (
        <>
          <label class="field">
            {t('regionLabel')}
            <select
              value={room.region ?? 'around'}
              onChange={(event) => updateRoom({ region: event.currentTarget.value as Region })}
            >
              {REGIONS.map((region) => (
                <option key={region} value={region}>
                  {t(`region_${region}`)}
                </option>
              ))}
            </select>
          </label>
          <Checkbox label={t('given')} isChecked={!!room.given} onToggle={() => updateRoom({ given: !room.given })} />
        </>
      )}
      <div class="editor-pair">
        <button
          type="button"
          class="editor-treasure"
          aria-disabled={hasTreasure}
          onClick={() => hasTreasure || edit((current) => withTreasure(current, position))}
        >
          <Icon name="chest" />
          {t(hasTreasure ? 'treasure' : 'putTreasure')}
        </button>
        {hasTreasure && (
          <EditorField
            label={t('treasureValue')}
            kind="number"
            value={draft.worth}
            onValue={(worth) => edit((current) => ({ ...current, worth }), 'worth')}
            problem={findProblem('worth')}
          />
        )}
      </div>
      <div class="editor-pair">
        {DIRECTIONS.map((direction) => {
          const passage = getPassage(draft, position, direction);
          const onPassage = (value: string): void =>
            edit((current) => withPassage(current, position, direction, value as Passage));
          return (
            <label key={direction} class="field">
              {t(`side_${direction}`)}
              <select disabled={!passage} value={passage ?? 'wall'} onChange={(e) => onPassage(e.currentTarget.value)}>
                {PASSAGES.map((option) => (
                  <option key={option} value={option}>
                    {t(passage ? `passage_${option}` : 'outerWall')}
                  </option>
                ))}
              </select>
            </label>
          );
        })}
      </div>
    </section>
  );
}
