import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../../scripts/shell.mjs';

const PAGES = ['README.md', 'CHANGELOG.md', ...readdirSync(join(root, 'docs')).map((file) => `docs/${file}`)].filter(
  (file) => file.endsWith('.md'),
);

function readProse(path) {
  return readFileSync(path, 'utf8').replace(/^```[\s\S]*?^```/gm, '');
}

/** Derives anchors from headings as GitHub does. */
function listAnchors(path) {
  return [...readProse(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test.each(PAGES)('every relative link in %s has a target', (page) => {
  const pagePath = join(root, page);
  const links = [...readProse(pagePath).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  const brokenLinks = links.filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(pagePath), file) : pagePath;
    return !existsSync(target) || (anchor !== undefined && !listAnchors(target).includes(anchor));
  });
  expect(brokenLinks).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const readme = readProse(join(root, 'README.md'));
  expect(PAGES.filter((page) => page !== 'README.md' && !readme.includes(`](${page}`))).toEqual([]);
});
