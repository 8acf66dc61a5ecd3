/** Scrolls to the top and focuses `main`, for when a page's content is replaced without navigation. */
export function resetScrollAndFocus(): void {
  scrollTo(0, 0);
  document.querySelector('main')?.focus({ preventScroll: true });
}
