import type { ComponentChildren, VNode } from 'preact';

import type { PlayerView } from '../../../../../shared/games/player/protocol.ts';
import { CollapsibleList } from '../../../engine/components/collapsible-list.tsx';
import { formatName, formatTime } from '../../../engine/i18n/format.ts';
import { createTranslator } from '../../../engine/i18n/translator.ts';

const t = createTranslator('history');

const VISIBLE_ROW_COUNT = 5;

interface Row {
  href: string;
  title: string;
  detail: string;
  at: number;
  action?: ComponentChildren;
}

/** The player's published mazes, parties and races. An empty list is omitted. */
export function OwnGames({ record }: { record: PlayerView }): VNode {
  const mazes = record.mazes.map(({ maze, title, players, at }) => ({
    href: `m/${maze}`,
    title,
    detail: t('players', { count: players }),
    at,
    action: <a href={`editor/${maze}`}>{t('edit')}</a>,
  }));
  const parties = record.parties.map(({ party, players, at, host }) => ({
    href: `p/${party}`,
    title: t(host ? 'hostedParty' : 'joinedParty', { code: party }),
    detail: t('players', { count: players }),
    at,
  }));
  const races = record.recent.map(({ race, result, opponent, guesses, at }) => ({
    href: `r/${race}`,
    title: opponent ? t('raceResult', { result, name: formatName(opponent.name) }) : t('soloResult', { result }),
    detail: t('guesses', { count: guesses }),
    at,
  }));
  return (
    <div class="own-games">
      <GameList heading={t('mazes')} rows={mazes} />
      <GameList heading={t('parties')} rows={parties} />
      <GameList heading={t('races')} rows={races} />
    </div>
  );
}

function GameList({ heading, rows }: { heading: string; rows: Row[] }): VNode | null {
  if (rows.length === 0) return null;
  return (
    <section class="card">
      <h2>{heading}</h2>
      <CollapsibleList rows={rows} shown={VISIBLE_ROW_COUNT}>
        {(visibleRows) => (
          <ul>
            {visibleRows.map(({ href, title, detail, at, action }) => (
              <li key={href}>
                <a href={href}>
                  <bdi class="strong">{title}</bdi>
                  <small class="muted">
                    {at > 0 && `${formatTime(at, { dateStyle: 'medium' })} · `}
                    {detail}
                  </small>
                </a>
                {action}
              </li>
            ))}
          </ul>
        )}
      </CollapsibleList>
    </section>
  );
}
