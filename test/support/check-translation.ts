import { expect } from 'vitest';
import { PSEUDO_LANGUAGE } from '../../client/web/engine/i18n/locale.ts';
import { SCREENS } from './browser.ts';

/**
 * Switches the open page to the pseudo-locale and back. At each of `viewports`, fails on clipped text, on a page wider
 * than the viewport, and on Latin words outside `translate="no"`, `<bdi>`, `dir="auto"` and messages' parameters.
 */
export async function checkTranslation(page, name, viewports = [SCREENS.phone, page.viewportSize()]) {
  const initialViewport = page.viewportSize();
  const initialLanguage = await page.locator('html').getAttribute('lang');
  await setBrowserLanguage(page, PSEUDO_LANGUAGE);
  for (const viewport of viewports) {
    await page.setViewportSize(viewport);
    const message = `${name} in the pseudo-locale at ${viewport.width} px`;
    await expect.poll(() => page.evaluate(findTextFaults), { message }).toEqual([]);
  }
  await page.setViewportSize(initialViewport);
  await setBrowserLanguage(page, initialLanguage);
}

async function setBrowserLanguage(page, language) {
  await page.evaluate((value) => {
    Object.defineProperty(navigator, 'languages', { value: [value], configurable: true });
    dispatchEvent(new Event('languagechange'));
  }, language);
  await page.locator(`html[lang=${language}]`).waitFor({ state: 'attached' });
}

/** Runs in the page. */
export function findTextFaults() {
  const { scrollWidth, clientWidth } = document.documentElement;
  const faults = scrollWidth > clientWidth ? [`The page is ${scrollWidth} px wide.`] : [];
  const checkText = (text) => {
    let rest = text;
    while (/\u2068[^\u2068\u2069]*\u2069/.test(rest)) rest = rest.replace(/\u2068[^\u2068\u2069]*\u2069/, '');
    if (/[a-z]{2}/i.test(rest.replace('Mazemind', ''))) faults.push(`Untranslated: ${text}`);
  };
  const isClipped = (node) => {
    const range = document.createRange();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    for (let element = node.parentElement; element !== document.body; element = element.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(element);
      const box = element.getBoundingClientRect();
      // Text for screen readers alone is clipped on purpose, and a scroll container hides nothing.
      if (box.width <= 1 || /auto|scroll/.test(overflowX + overflowY)) return false;
      const isBounded = /hidden|clip/.test(overflowX) || element.matches('button, .button');
      const overflowWidth = Math.max(box.left - text.left, text.right - box.right);
      // A line's glyph box may be taller than its line height.
      const overflowHeight = Math.max(box.top - text.top, text.bottom - box.bottom);
      if (isBounded && (overflowWidth > 1 || overflowHeight > 8)) return true;
      if (position === 'fixed') break;
    }
    return text.left < -1 || text.right > clientWidth + 1;
  };

  // The title may repeat an author's text from the heading.
  checkText(document.title.replace(document.querySelector('h1[dir=auto]')?.textContent ?? '', ''));
  for (const element of document.querySelectorAll('body *:not(noscript, body > [aria-live] *)')) {
    for (const attribute of ['aria-label', 'aria-valuetext', 'title', 'placeholder', 'alt']) {
      if (!element.closest('[translate=no]')) checkText(element.getAttribute(attribute) ?? '');
    }
    if (element.closest('[translate=no], bdi, [dir=auto]')) continue;
    for (const node of element.childNodes) {
      if (!(node instanceof Text) || !node.data.trim()) continue;
      checkText(node.data);
      if (element.checkVisibility() && isClipped(node)) faults.push(`Clipped: ${element.outerHTML.slice(0, 160)}`);
    }
  }
  return [...new Set(faults)];
}
