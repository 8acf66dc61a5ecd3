import './engine/browser/polyfills.ts';
import './engine/components/theme.css';
import './engine/components/controls.css';
import { render } from 'preact';
import { App } from './app.tsx';
import { observeBrowserTranslation } from './engine/browser/translation.ts';
import { loadMessages } from './engine/session/language.ts';

const RETRY_DELAY_MS = 2000;

function renderApp(): void {
  const root = document.body.appendChild(document.createElement('div'));
  render(<App />, root);
  observeBrowserTranslation(root);
  loadDeferredMessages();
}

function loadDeferredMessages(): void {
  loadMessages().catch(() => setTimeout(loadDeferredMessages, RETRY_DELAY_MS));
}

// The server that sent the page may have been replaced by another release, which has other message files.
loadMessages().then(renderApp, () => setTimeout(() => location.reload(), RETRY_DELAY_MS));
