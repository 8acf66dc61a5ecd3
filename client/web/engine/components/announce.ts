const region = document.body.appendChild(document.createElement('div'));
region.className = 'unseen';
region.setAttribute('aria-live', 'polite');

/** Announces `text` to screen readers. Use it for the result of the user's own action, never for other players'. */
export function announce(text: string): void {
  // A new element, so that a repeated text is announced again.
  region.replaceChildren(Object.assign(document.createElement('p'), { textContent: text }));
}
