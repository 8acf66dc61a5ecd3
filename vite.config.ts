import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';
import { findUnsupportedCss, findUnsupportedScript, OLDEST_BROWSERS } from './scripts/browser-support.ts';
import { createChunkSelector } from './scripts/first-load.ts';
import { createMessagesPlugin } from './scripts/messages.ts';

/** Writes compressed copies, so that the server never compresses at run time. */
const precompress: Plugin = {
  name: 'precompress',
  async writeBundle({ dir = '' }, bundle) {
    // Imported this late because it installs an uncaught-error handler, which would hide a failed build's message.
    const { gzipAsync } = await import('@gfx/zopfli');
    for (const [name, file] of Object.entries(bundle)) {
      const path = join(dir, name);
      const content = readFileSync(path);
      // Browsers take Brotli only over HTTPS. Zopfli's gzip is 4% smaller, and too slow for every file.
      const isEntry = file.type === 'chunk' && file.isEntry;
      writeFileSync(
        `${path}.gz`,
        isEntry ? await gzipAsync(content, { numiterations: 1 }) : gzipSync(content, { level: 9 }),
      );
      writeFileSync(`${path}.br`, brotliCompressSync(content));
    }
  },
};

/** Writes the release identifier that the page and its server compare. It is a hash of every output file's name. */
const addReleaseId: Plugin = {
  name: 'name-release',
  transformIndexHtml(html, { bundle = {} }) {
    const hash = createHash('sha256').update(html + Object.keys(bundle).sort());
    return [{ tag: 'meta', attrs: { name: 'release', content: hash.digest('hex').slice(0, 12) }, injectTo: 'head' }];
  },
};

/** Chrome 103 and Safari 15.0 lack the units for a phone's changing viewport. theme.css defines these properties. */
const lowerViewportUnits: Plugin = {
  name: 'lower-viewport-units',
  enforce: 'pre',
  transform(code, id) {
    const isLowered = id.endsWith('.css') && !id.endsWith('theme.css');
    return isLowered ? code.replace(/(-?[\d.]+)([sd]vh)\b/g, 'calc($1 * var(--$2))') : undefined;
  },
};

/** Stubs for the parts of socket.io that the pages never use: WebTransport, and binary messages. */
const UNUSED_MODULES = {
  'engine.io-client/build/esm/transports/webtransport.js': 'export let WT;',
  'engine.io-parser/build/esm/contrib/base64-arraybuffer.js': 'export let encode, decode;',
  'socket.io-parser/build/esm/binary.js': 'export let deconstructPacket, reconstructPacket;',
  'socket.io-parser/build/esm/is-binary.js': 'export const isBinary = () => false, hasBinary = isBinary;',
};

/** Leaves out the unused parts of libraries that tree-shaking alone would keep in the first load. */
const trimLibraries: Plugin = {
  name: 'trim-libraries',
  transform(code, id) {
    if (id.endsWith('preact-iso/src/router.js')) return code.replace('Router.Provider = LocationProvider;', '');
    return Object.entries(UNUSED_MODULES).find(([path]) => id.endsWith(path))?.[1];
  },
};

/** Fails the build on anything that a supported browser lacks, and adds the notice for older browsers. */
function supportOldBrowsers(): Plugin {
  const unsupportedUses: string[] = [];
  const recordFeatures = (id: string, features: string[]): void => {
    if (features.length > 0) unsupportedUses.push(`${relative('.', id)}: ${features.join(', ')}`);
  };
  return {
    name: 'support-old-browsers',
    buildStart() {
      unsupportedUses.length = 0;
      const source = readFileSync('client/web/engine/browser/unsupported-browser.js', 'utf8').replace(
        /^\s*(\/\/.*\n)?/gm,
        '',
      );
      this.emitFile({ type: 'asset', name: 'unsupported-browser.js', source });
    },
    transformIndexHtml(_html, { bundle = {} }) {
      const src = `./${Object.keys(bundle).find((name) => name.includes('unsupported-browser'))}`;
      return [{ tag: 'script', attrs: { defer: true, src }, injectTo: 'head' }];
    },
    renderChunk(_code, { modules }) {
      for (const [id, { code }] of Object.entries(modules)) {
        recordFeatures(
          id,
          id.endsWith('.css') ? findUnsupportedCss(readFileSync(id, 'utf8')) : findUnsupportedScript(code ?? ''),
        );
      }
    },
    generateBundle() {
      if (unsupportedUses.length > 0)
        this.error(`Safari 15, Chrome 103 or Firefox 115 cannot run:\n${unsupportedUses.join('\n')}`);
    },
  };
}

export default defineConfig({
  root: 'client/web',
  // Every URL is relative to the page's <base>, which the server sets to the path that it is mounted at.
  base: './',
  plugins: [createMessagesPlugin(), trimLibraries, lowerViewportUnits, supportOldBrowsers(), addReleaseId, precompress],
  build: {
    outDir: '../../dist/web',
    target: Object.entries(OLDEST_BROWSERS).map(([browser, version]) => browser + version),
    emptyOutDir: true,
    rolldownOptions: {
      output: { codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: createChunkSelector() }] } },
      checks: { bundlerTimings: false },
    },
    modulePreload: { polyfill: false },
    // The server's content security policy allows no `data:` URL.
    assetsInlineLimit: 0,
  },
});
