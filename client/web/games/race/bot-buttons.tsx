import type { VNode } from 'preact';
import { BOT_IDS, type BotId } from '../../../../shared/games/race/opponents.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';

const t = createTranslator('raceMenu');

export function BotButtons({ onPick }: { onPick(bot: BotId): void }): VNode {
  return (
    <div class="race-choices">
      {BOT_IDS.map((bot) => (
        <button key={bot} type="button" class="race-bot" onClick={() => onPick(bot)}>
          {t(`botName_${bot}`)} <small class="muted">{t(`botStrength_${bot}`)}</small>
        </button>
      ))}
    </div>
  );
}
