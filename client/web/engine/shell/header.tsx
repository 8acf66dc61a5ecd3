import './shell.css';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { Icon } from '../components/icon.tsx';
import { createTranslator } from '../i18n/translator.ts';
import { client } from '../session/connection.ts';
import { isOffline, offlineNotes, useStatus } from '../session/offline.ts';
import { GamesContext } from './games.ts';

const t = createTranslator('shell');

export function Header(): VNode {
  const status = useStatus();
  const notes = [...new Set(offlineNotes.use())];
  const games = useContext(GamesContext);
  return (
    <header class="top">
      <a class="brand" href="./">
        <Icon name="flame" />
        Mazemind
      </a>
      <span class={`status ${status}`} role="status">
        {t(`status_${status}`)}
      </span>
      {isOffline() && (
        <p class="offline" role="alert">
          <b>{t(client.outage === 'server' ? 'serverUnavailable' : 'noConnection')}</b>{' '}
          {notes.join(' ') || t('retrying')}
        </p>
      )}
      {games.map(({ HeaderItem }) => HeaderItem && <HeaderItem key={HeaderItem} />)}
    </header>
  );
}
