import { useLayoutEffect } from 'preact/hooks';

/** The longest time to which repeated taps can extend the guard. */
const MAX_GUARD_MS = 800;

const root = document.documentElement;
let timer: ReturnType<typeof setTimeout> | undefined;
let guardedSince = 0;

/** Ignores taps and clicks for `--tap-guard` ms, since they were aimed at the previous screen. */
export function guardTaps(): void {
  guardedSince = performance.now();
  extendGuard();
}

/**
 * Guards taps on mount and whenever `screen` changes. `Page` and `Dialog` already do: use this for a button that
 * replaces another, or changes its meaning, within a page.
 */
export function useTapGuard(screen?: unknown): void {
  useLayoutEffect(guardTaps, [screen]);
}

function extendGuard(): void {
  const ms = Number(getComputedStyle(root).getPropertyValue('--tap-guard'));
  if (!ms) return;
  root.classList.add('ignores-taps');
  clearTimeout(timer);
  timer = setTimeout(() => root.classList.remove('ignores-taps'), ms);
}

// The third tap of a burst is aimed at the previous screen too.
addEventListener('pointerdown', () => {
  if (root.classList.contains('ignores-taps') && performance.now() - guardedSince < MAX_GUARD_MS) extendGuard();
});
