import type { VNode } from 'preact';
import { useContext, useLayoutEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso/router';
import { normaliseCode } from '../../../../shared/engine/codes.ts';
import { createTranslator } from '../i18n/translator.ts';
import { getCurrentPath } from '../session/paths.ts';
import { syncHistoryState } from '../session/storage.ts';
import { GamesContext } from './games.ts';
import { JoinByCode } from './join-by-code.tsx';
import { ErrorPage } from './page.tsx';

const t = createTranslator('shell');

/** The page for the current address. */
export function Router(): VNode {
  useLayoutEffect(syncHistoryState, [useLocation()]);
  const routes = new Map(useContext(GamesContext).flatMap((game) => Object.entries(game.routes)));
  const path = getCurrentPath();
  const [section = '', code = '', ...rest] = path.split('/');
  const RoutePage =
    routes.get(path.toLowerCase()) ?? (code && rest.length === 0 && routes.get(`${section.toLowerCase()}/*`));
  if (!RoutePage) return <ErrorPage actions={<JoinByCode />}>{t('pageNotFound')}</ErrorPage>;
  return <RoutePage key={path} code={normaliseCode(code.replaceAll('%20', ''))} />;
}
