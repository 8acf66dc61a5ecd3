import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { DIFFICULTIES } from '../../../../../shared/games/maze/maze.ts';
import { MAX_ROUNDS } from '../../../../../shared/games/party/bounds.ts';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { Checkbox } from '../../../engine/components/checkbox.tsx';
import { formatError } from '../../../engine/components/format-error.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { client } from '../../../engine/session/connection.ts';
import { isOffline } from '../../../engine/session/offline.ts';
import { formatRoundLength } from '../components/format.ts';

const t = createTranslator('partyHost');

const LENGTHS = [30, 60, 90, 120, 180, 300, 600, null];
const PAUSES = [null, 10, 20, 30, 60];

type Flag = 'locked' | 'hideDescriptions' | 'generatedNames' | 'hideLowerRanks';
type Settings = Pick<PartyView, 'rounds' | 'roundSeconds' | 'difficulty' | 'games' | 'pauseSeconds' | 'teams' | Flag>;

export interface OptimisticSettings {
  /** The view with the pending change applied. */
  shown: PartyView;
  change(settings: Partial<Settings>): void;
  errorNotice?: VNode;
}

/** A change shows at once, and is reverted if the server refuses it. Unlike an action, it can follow another at once. */
export function useOptimisticSettings(view: PartyView): OptimisticSettings {
  const [state, setState] = useState<{ settings?: Partial<Settings>; message?: string }>({});

  async function change(settings: Partial<Settings>): Promise<void> {
    if (isOffline()) return setState({ message: t('offline') });
    const pending = { settings };
    setState(pending);
    const message = await client
      .send('party.configure', { party: view.party, ...settings })
      .then(() => '', formatError);
    setState((latest) => (latest === pending ? { message } : latest));
  }

  const errorNotice = state.message ? (
    <p class="problem" role="alert">
      {state.message}
    </p>
  ) : undefined;
  return { shown: { ...view, ...state.settings }, change, errorNotice };
}

export function RoundSettings({ view }: { view: PartyView }): VNode {
  const minRounds = view.phase === 'playing' ? view.round : view.round + 1;
  const rounds = Array.from({ length: MAX_ROUNDS - minRounds + 1 }, (_, index) => minRounds + index);
  const formatPause = (seconds: number | null): string =>
    seconds === null ? t('manualStart') : t('startAfter', { duration: formatRoundLength(seconds) });
  return (
    <div class="party-settings">
      <Choice view={view} setting="rounds" label={t('rounds')} options={rounds} />
      <Choice
        view={view}
        setting="roundSeconds"
        label={t('length')}
        options={LENGTHS}
        formatOption={formatRoundLength}
      />
      <Choice
        view={view}
        setting="difficulty"
        label={t('mazes')}
        options={DIFFICULTIES}
        formatOption={(difficulty) => t(`difficulty_${difficulty}`)}
      />
      <Choice view={view} setting="pauseSeconds" label={t('nextRound')} options={PAUSES} formatOption={formatPause} />
    </div>
  );
}

interface SettingProps<Key> {
  view: PartyView;
  setting: Key;
  label: string;
}

interface ChoiceProps<Key extends keyof Settings> extends SettingProps<Key> {
  options: readonly Settings[Key][];
  formatOption?(option: Settings[Key]): string;
}

function Choice<Key extends keyof Settings>(props: ChoiceProps<Key>): VNode {
  const { view, setting, label, options, formatOption = String } = props;
  const { shown, change, errorNotice } = useOptimisticSettings(view);
  const value: Settings[Key] = shown[setting];
  const all = options.includes(value) ? options : [value, ...options];
  return (
    <>
      <label>
        <span class="muted">{label}</span>
        <select
          value={String(value)}
          onChange={(event) => change({ [setting]: all[event.currentTarget.selectedIndex] })}
        >
          {all.map((option) => (
            <option key={String(option)} value={String(option)}>
              {formatOption(option)}
            </option>
          ))}
        </select>
      </label>
      {errorNotice}
    </>
  );
}

export function SettingCheckbox({ view, setting, label }: SettingProps<Flag>): VNode {
  const { shown, change, errorNotice } = useOptimisticSettings(view);
  return (
    <>
      <Checkbox label={label} isChecked={!!shown[setting]} onToggle={() => change({ [setting]: !shown[setting] })} />
      {errorNotice}
    </>
  );
}
