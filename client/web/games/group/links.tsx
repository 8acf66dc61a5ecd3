import type { VNode } from 'preact';
import type { PlayerView } from '../../../../shared/games/player/protocol.ts';
import { createTranslator } from '../../engine/i18n/translator.ts';

const t = createTranslator('groupEntry');

/** The front page's links to the player's groups. */
export function GroupLinks({ groups }: { groups: PlayerView['groups'] }): VNode {
  return (
    <div class="row fill">
      {groups.map(({ group, title }) => (
        <a key={group} class="button" href={`c/${group}`}>
          <bdi>{title}</bdi>
        </a>
      ))}
      <a class="button" href="groups">
        {t('groups')}
      </a>
    </div>
  );
}
