import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { PlayerDay } from '../../../../../shared/games/player/protocol.ts';
import { lazyDialog } from '../../../engine/components/lazy.tsx';
import { createTranslator } from '../../../engine/i18n/translator.ts';
import { formatCodeResult, formatRank } from '../days/format-result.ts';
import { CodePicture } from './code-picture.tsx';
import { PuzzleCard } from './puzzle-card.tsx';

const t = createTranslator('front');

const ShareDialog = lazyDialog(async () => (await import('./dialogs.tsx')).ShareCodeDialog);

export function TodaysCode({ date, result }: { date: string; result: PlayerDay['code'] }): VNode {
  const [isSharing, setSharing] = useState(false);
  const isOver = result?.solved !== undefined;
  return (
    <PuzzleCard
      kind={t('codeOfTheDay')}
      title={t('mastermind')}
      description={t('codeDescription')}
      picture={<CodePicture feedback={result?.feedback} />}
      result={isOver && { score: formatCodeResult(result), rank: formatRank(result) }}
    >
      {isOver ? (
        <>
          <button type="button" class="primary" onClick={() => setSharing(true)}>
            {t('share')}
          </button>
          <a class="button" href={`r/${result.race}`}>
            {t('seeGame')}
          </a>
          {isSharing && <ShareDialog date={date} feedback={result.feedback} onClose={() => setSharing(false)} />}
        </>
      ) : (
        <a class="button primary" href={result ? `r/${result.race}` : 'code/daily'}>
          {t(result ? 'resumeCode' : 'playCode')}
        </a>
      )}
    </PuzzleCard>
  );
}
