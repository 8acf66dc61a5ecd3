import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from 'vitest';
import { SCREENS } from './browser.ts';
import { checkTranslation } from './check-translation.ts';

const THEMES = ['dark', 'light'];
const MIN_TARGET_PX = 44;

/**
 * Checks what the page shows now: axe finds nothing in either theme, and on a phone nothing overflows horizontally and every
 * target is big enough for a thumb. It also runs `checkTranslation`, unless `switchesLanguage` is false:
 * an offline page cannot fetch a language, and the response to an input keeps the language in which it was formatted.
 * If `MAZEMIND_SCREENSHOTS` names a directory, it saves a screenshot there for each size.
 */
export async function checkScreen(page, name, { switchesLanguage = true } = {}) {
  const viewport = page.viewportSize();
  if (process.env.MAZEMIND_SCREENSHOTS) await saveScreenshots(page, join(process.env.MAZEMIND_SCREENSHOTS, name));

  await page.setViewportSize(SCREENS.phone);
  expect(await page.evaluate(findLayoutFaults, MIN_TARGET_PX), `${name} on a phone`).toEqual([]);
  await page.setViewportSize(viewport);

  for (const colorScheme of THEMES) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    // The themes differ in colour alone.
    if (colorScheme !== THEMES[0]) axe.withRules(['color-contrast', 'link-in-text-block']);
    const found = (await axe.analyze()).violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html }) => `${id}: ${html}`),
    );
    expect(found, `${name} in the ${colorScheme} theme`).toEqual([]);
  }
  await page.emulateMedia({ colorScheme: THEMES[0] });
  if (switchesLanguage) await checkTranslation(page, name);
}

async function saveScreenshots(page, pathPrefix) {
  for (const [screen, size] of Object.entries(SCREENS)) {
    await page.setViewportSize(size);
    for (const colorScheme of THEMES) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${pathPrefix}-${screen}-${colorScheme}.png`, fullPage: screen === 'phone' });
    }
  }
}

/** Runs in the page. */
function findLayoutFaults(minSize) {
  const { scrollWidth, clientWidth } = document.documentElement;
  const small = [...document.querySelectorAll('a, button, input, select, textarea, summary')].filter((control) => {
    const { width, height } = (control.closest('label') ?? control).getBoundingClientRect();
    return control.checkVisibility() && Math.round(Math.min(width, height)) < minSize;
  });
  return [
    ...(scrollWidth > clientWidth ? [`The page is ${scrollWidth} px wide.`] : []),
    ...small.map((control) => `Too small: ${control.outerHTML}`),
  ];
}
