import type { VNode } from 'preact';
import type { PartyView } from '../../../../../shared/games/party/protocol.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('partyPhone');

/** For a member who has finished the round and waits for the others. */
export function RoundProgress({ view }: { view: PartyView }): VNode {
  const { finished, participantCount: count, closingAt, dueAt, party } = view;
  if (dueAt !== undefined) {
    return (
      <a class="button primary" href={`p/${party}`}>
        {t('backToAssignment')}
      </a>
    );
  }
  return (
    <p class="muted">
      {closingAt || finished >= count
        ? t('allFinished')
        : t('someFinished', { finished: Math.max(1, finished), count })}
    </p>
  );
}
