import type { RefCallback } from 'preact';
import { useCallback } from 'preact/hooks';

/** Keeps the element's `--height` equal to its height, for sizing its content. Safari 15 has no container units. */
export function useHeightProperty<Element extends HTMLElement>(): RefCallback<Element> {
  return useCallback((element: Element | null) => {
    if (!element) return;
    const observer = new ResizeObserver(() => element.style.setProperty('--height', `${element.clientHeight}px`));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
}
