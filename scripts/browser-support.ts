// Finds what the oldest supported browsers cannot run, by MDN's compatibility data.
// Vite rewrites newer syntax for them, but polyfills no function and no CSS feature.
import { createRequire } from 'node:module';
import type { CompatData, Identifier } from '@mdn/browser-compat-data';

export const OLDEST_BROWSERS = { safari: 15, chrome: 103, firefox: 115 } as const;

/** Features that the pages may use although a supported browser lacks them. */
const ALLOWED_FEATURES = new Set([
  // Polyfilled in client/web/engine/browser.
  ...['Object.hasOwn', '.findLast()', '.findLastIndex()', '.toReversed()', '.toSorted()', '.showModal()', '::backdrop'],
  // A browser that ignores these shows a plainer page, which works as well.
  ...[':focus-visible', 'accent-color', 'field-sizing', 'text-wrap', 'overflow-wrap: anywhere', 'overscroll-behavior'],
  ...['scrollbar-color', 'scrollbar-width', 'scrollbar-gutter', 'forced-color-adjust', 'contain', 'will-change'],
  ...[
    'align-content: start',
    'align-self: start',
    'justify-content: start',
    'user-select: all',
    '-webkit-tap-highlight-color',
  ],
]);

/** Comments, strings, and `@supports` blocks, which are the way to use a newer feature. */
const NOT_CHECKED = /\/\*[\s\S]*?\*\/|"[^"\n]*"|^@supports[\s\S]*?^\}/gm;

const data: CompatData = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** Returns the features that this CSS uses and a supported browser lacks. */
export function findUnsupportedCss(source: string): string[] {
  const css = source.replace(NOT_CHECKED, '');
  const { properties, selectors, types, 'at-rules': atRules } = data.css;
  const found: string[] = [];
  const checkFeature = (name: string, feature: Identifier | undefined): unknown =>
    isMissing(feature) && found.push(name);

  for (const [, selector = ''] of css.matchAll(/([^{};]+)\{/g)) {
    for (const [pseudo, name = ''] of selector.matchAll(/::?([\w-]+)/g)) checkFeature(pseudo, selectors?.[name]);
    for (const [rule, name = ''] of selector.matchAll(/@([\w-]+)/g)) checkFeature(rule, atRules?.[name]);
  }
  for (const [, property = '', value = ''] of css.matchAll(/([\w-]+)\s*:([^{};]+)[;}]/g)) {
    const feature = properties?.[property];
    checkFeature(property, feature);
    for (const [word] of isMissing(feature) ? [] : value.matchAll(/[a-z][\w-]*/g)) {
      checkFeature(`${property}: ${word}`, feature?.[word]);
    }
    for (const [, name = ''] of value.matchAll(/([\w-]+)\(/g))
      checkFeature(`${name}()`, types?.[name] ?? types?.color?.[name]);
    for (const [, unit = ''] of value.matchAll(/\d([a-z]+)\b/g)) {
      checkFeature(unit, types?.length?.[unit.startsWith('cq') ? 'container_query_length_units' : unit]);
    }
  }
  return omitAllowed(found);
}

/** Returns the features that this JavaScript uses and a supported browser lacks, unless it first tests that they exist. */
export function findUnsupportedScript(source: string): string[] {
  const code = source.replace(/^\s*(\/\*[\s\S]*?\*\/|\/\/.*)/gm, '');
  const globals = { ...data.api, ...data.javascript.builtins };
  const found: string[] = [];
  function checkFeature(label: string, name: string, isUnsupported: boolean): void {
    const isTested = new RegExp(`["']${name}["'] in |typeof [\\w.]*${name}\\b|\\b${name} ?(&&|\\?)`);
    if (isUnsupported && !isTested.test(code)) found.push(label);
  }

  if (/\(\?<[=!]/.test(code)) found.push('a regex lookbehind');
  if (/RegExp\(.*, ["'][a-z]*v[a-z]*["']\)/.test(code)) found.push('the regex flag v');
  for (const [label, owner = '', name = ''] of code.matchAll(/\b([A-Z]\w+|navigator)\.(\w+)/g)) {
    const members = globals[owner === 'navigator' ? 'Navigator' : owner];
    checkFeature(label, name, isMissing(members?.[`${name}_static`] ?? members?.[name]));
  }
  for (const [, name = ''] of code.matchAll(/(?<![.\w#])(\w+)\(/g)) {
    const isOwn = new RegExp(`(function|class|var|let|const) ${name}\\b|^\\s*${name}\\(.*\\{$`, 'm').test(code);
    checkFeature(`${name}()`, name, !isOwn && isMissing(globals[name] ?? data.api.Window?.[name]));
  }
  // Only a name of several words, such as toSpliced, is sure to be the built-in method and not one of ours.
  const owners = ['Array', 'String', 'Set', 'Map', 'Document', 'Element', 'HTMLElement', 'HTMLFormElement'];
  for (const [, name = ''] of code.matchAll(/\.([a-z]+[A-Z]\w+)\(/g)) {
    const methods = owners.flatMap((owner) => globals[owner]?.[name] ?? []);
    checkFeature(`.${name}()`, name, methods.length > 0 && methods.every(isMissing));
  }
  for (const [, style = ''] of code.matchAll(/\bstyle: \{([^}]*)/g)) {
    for (const [, name = ''] of style.matchAll(/(?:^|,)\s*(\w+):/g)) found.push(...findUnsupportedCss(`${name}: 0;`));
  }
  return omitAllowed(found);
}

/** A feature that needs a prefix is not missing, since Vite adds the prefix. */
function isMissing(feature: Identifier | undefined): boolean {
  const support = feature?.__compat?.support;
  if (!support) return false;
  return Object.entries(OLDEST_BROWSERS).some(([browser, oldest]) => {
    const statements = [support[browser as keyof typeof OLDEST_BROWSERS] ?? []].flat();
    return !statements.some(
      ({ version_added: since, flags }) => !flags && Number.parseFloat(String(since).replace('≤', '')) <= oldest,
    );
  });
}

function omitAllowed(found: string[]): string[] {
  return [...new Set(found)].filter((name) => !ALLOWED_FEATURES.has(name));
}
