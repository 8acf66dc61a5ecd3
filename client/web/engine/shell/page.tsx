import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Refusal } from '../../../../shared/engine/refusal.ts';
import { useTapGuard } from '../browser/taps.ts';
import { announce } from '../components/announce.ts';
import { formatError } from '../components/format-error.ts';
import { Icon } from '../components/icon.tsx';
import { createTranslator } from '../i18n/translator.ts';

const t = createTranslator('shell');

interface PageProps {
  title?: string;
  class?: string;
  children: ComponentChildren;
}

/** A page's `<main>`, which needs one `h1`. A new `key` remounts it, scrolls to the top and takes the focus. */
export function Page({ title, class: className, children }: PageProps): VNode {
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = title ? `${title} · Mazemind` : 'Mazemind';
  }, [title]);
  useTapGuard();
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // In an iframe, the parent page keeps the focus until the user enters it.
    if (top !== self && !document.hasFocus()) return;
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, []);
  return (
    <main ref={main} tabIndex={-1} class={className}>
      {children}
    </main>
  );
}

interface ErrorPageProps {
  title?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A page that explains why there is no game to show. */
export function ErrorPage({ title = t('errorTitle'), actions, children }: ErrorPageProps): VNode {
  useEffect(() => announce(title), [title]);
  return (
    <Page key={title} title={title} class="notice">
      <Icon name="grave" />
      <h1>{title}</h1>
      <p role="alert">{children}</p>
      {actions}
      <a class={actions ? 'button' : 'button primary'} href="./">
        {t('backToFront')}
      </a>
    </Page>
  );
}

/** The placeholder of a page whose view is loading, or was refused. */
export function LoadingPage({ refusal }: { refusal?: Refusal }): VNode {
  if (refusal) return <ErrorPage>{formatError(refusal)}</ErrorPage>;
  return (
    <Page class="notice loading">
      <Icon name="flame" />
      <h1>{t('loading')}</h1>
    </Page>
  );
}
