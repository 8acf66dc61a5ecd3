import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { useAction } from '../../engine/components/use-action.tsx';
import { createTranslator } from '../../engine/i18n/translator.ts';
import { startRace } from './start-race.ts';

const t = createTranslator('raceMenu');

export function QuickMatchButton({ class: className }: { class?: string }): VNode {
  const { route } = useLocation();
  const { run, isBusy, errorNotice } = useAction();
  return (
    <>
      <button
        type="button"
        class={className}
        aria-disabled={isBusy}
        onClick={() => run(async () => route(await startRace('stranger')))}
      >
        {t('quickMatch')}
      </button>
      {errorNotice}
    </>
  );
}
