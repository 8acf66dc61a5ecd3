import type { ComponentType, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { createTranslator } from '../i18n/translator.ts';
import { client } from '../session/connection.ts';
import { loadMessages } from '../session/language.ts';
import { isOffline, useStatus } from '../session/offline.ts';
import { Dialog } from './dialog.tsx';

const t = createTranslator('shell');

/** A page that was reloaded less than this long ago is not reloaded again. */
const MIN_RELOAD_INTERVAL_MS = 10_000;

const firstInput = new Promise((resolve) => {
  for (const input of ['pointermove', 'pointerdown', 'keydown']) addEventListener(input, resolve, { once: true });
});

type Load<Props> = () => Promise<ComponentType<Props>>;
type Lazy<Props> = ((props: Props) => VNode | null) & { preload(): Promise<void> };

/** Fetches a component and its messages at its first render. On failure, renders a notice through `wrapNotice`. */
export function lazy<Props extends object>(
  load: Load<Props>,
  wrapNotice = (notice: VNode, _props: Props): VNode => notice,
): Lazy<Props> {
  let Loaded: ComponentType<Props> | undefined;
  async function preload(): Promise<void> {
    // A browser may cache a failed import until the next page load, so none is attempted offline.
    if (isOffline()) return;
    const component = await load();
    await loadMessages();
    Loaded = component;
  }

  function LazyComponent(props: Props): VNode | null {
    const [state, setState] = useState<'loaded' | 'failed'>();
    const status = useStatus();
    useEffect(() => {
      preload().then(
        () => Loaded && setState('loaded'),
        () => {
          setState('failed');
          if (client.status === 'online') reloadThrottled();
        },
      );
    }, [status]);
    if (Loaded) return <Loaded {...props} />;
    if (isOffline()) return wrapNotice(<p class="muted missing">{t('loadsWhenOnline')}</p>, props);
    return state ? wrapNotice(<p class="problem missing">{t('loadFailed')}</p>, props) : null;
  }
  return Object.assign(LazyComponent, { preload });
}

/** Preloads `component` at the first pointer or key event, so that it is available even if the network is lost. */
export function preloadOnInput<Props>(component: Lazy<Props>): Lazy<Props> {
  firstInput.then(component.preload).catch(() => undefined);
  return component;
}

/** A lazy component that is a `Dialog`. */
export function lazyDialog<Props extends { onClose(): void }>(load: Load<Props>): Lazy<Props> {
  const wrapNotice = (notice: VNode, { onClose }: Props): VNode => (
    <Dialog title={t('loadingDialog')} onClose={onClose}>
      {notice}
    </Dialog>
  );
  return preloadOnInput(lazy(load, wrapNotice));
}

/** Only a reload recovers from a cached import failure, or from a chunk that a new release has removed. */
function reloadThrottled(): void {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if ((navigation?.type ?? 'reload') !== 'reload' || performance.now() > MIN_RELOAD_INTERVAL_MS) location.reload();
}
