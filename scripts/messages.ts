// Reads the message catalogues in client/web/messages, and compiles them to one JSON file per language and section.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { type MessageFormatElement, parse, TYPE } from '@formatjs/icu-messageformat-parser';
import { printAST } from '@formatjs/icu-messageformat-parser/printer.js';
import compile from 'icu-minify/compile';
import { type Plugin, runnerImport } from 'vite';
import { DEFAULT_LANGUAGE, PSEUDO_LANGUAGE } from '../client/web/engine/i18n/locale.ts';
import { ARGUMENT_SUFFIX, type CompiledSection } from '../client/web/engine/i18n/translator.ts';

const DIRECTORY = 'client/web/messages';
/** The server's views carry this section's English, so English pages need no copy of it. */
const SERVER_TEXT_SECTION = 'mazeTexts';
/** One Arabic letter for each of a to z. */
const PSEUDO_LETTERS = 'ابثدعفغهيجكلمنوحقرستخذشصضز';
const PSEUDO_LENGTH_FACTOR = 1.5;

/** ICU MessageFormat sources, by section and key. */
export type Catalogue = Record<string, Record<string, string>>;

/** Returns the catalogues by language. */
export async function readCatalogues(): Promise<Record<string, Catalogue>> {
  const catalogues: Record<string, Catalogue> = {};
  for (const file of readdirSync(DIRECTORY).filter((name) => name.endsWith('.ts'))) {
    catalogues[basename(file, '.ts')] = { ...(await runnerImport<Catalogue>(resolve(DIRECTORY, file))).module };
  }
  return catalogues;
}

export function compileSection(
  messages: Record<string, string>,
  transformText = (text: string) => text,
): CompiledSection {
  const compileMessage = ([key, source]: [string, string]) => {
    const elements = mapElements(parseMessage(key, source), (element) => {
      if (element.type === TYPE.literal) return { ...element, value: transformText(element.value) };
      if (element.type !== TYPE.argument) return element;
      return { type: TYPE.tag, value: element.value + ARGUMENT_SUFFIX, children: [] };
    });
    return [key, compile(printAST(elements))];
  };
  return Object.fromEntries(Object.entries(messages).map(compileMessage));
}

/** Returns one line for each key or parameter in which `translation` differs from `reference`. */
export function compareCatalogues(reference: Catalogue, translation: Catalogue): string[] {
  const [expected, actual] = [listSignatures(reference), listSignatures(translation)];
  return [...new Set([...expected.keys(), ...actual.keys()])].flatMap((key) => {
    if (!actual.has(key)) return `${key} is missing`;
    if (!expected.has(key)) return `${key} is not in English`;
    return actual.get(key) === expected.get(key)
      ? []
      : `${key} has (${actual.get(key)}), expected (${expected.get(key)})`;
  });
}

/** Emits the compiled sections into one directory, whose name has the hash of their contents. */
export async function createMessagesPlugin(): Promise<Plugin> {
  const catalogues = await readCatalogues();
  const files = new Map<string, string>();
  for (const [section, english] of Object.entries(catalogues[DEFAULT_LANGUAGE] ?? {})) {
    for (const [language, catalogue] of Object.entries(catalogues)) {
      files.set(`${language}/${section}.json`, JSON.stringify(compileSection({ ...english, ...catalogue[section] })));
    }
    if (section === SERVER_TEXT_SECTION) files.set(`${DEFAULT_LANGUAGE}/${section}.json`, '{}');
    files.set(`${PSEUDO_LANGUAGE}/${section}.json`, JSON.stringify(compileSection(english, toPseudoText)));
  }
  const hash = createHash('sha256').update(JSON.stringify([...files]));
  const directory = `assets/messages-${hash.digest('hex').slice(0, 8)}`;
  return {
    name: 'compile-messages',
    config: () => ({ define: { MESSAGE_CATALOGUE: { directory, languages: Object.keys(catalogues) } } }),
    buildStart() {
      for (const [name, source] of files) this.emitFile({ type: 'asset', fileName: `${directory}/${name}`, source });
    },
  };
}

function parseMessage(key: string, source: string): MessageFormatElement[] {
  try {
    return parse(source);
  } catch (cause) {
    throw new Error(`The message ${key} is not valid ICU MessageFormat: ${source}`, { cause });
  }
}

/** Applies `transform` to every element, children first. */
function mapElements(
  elements: MessageFormatElement[],
  transform: (element: MessageFormatElement) => MessageFormatElement,
): MessageFormatElement[] {
  return elements.map((element) => {
    if ('children' in element) element.children = mapElements(element.children, transform);
    for (const option of 'options' in element ? Object.values(element.options) : []) {
      option.value = mapElements(option.value, transform);
    }
    return transform(element);
  });
}

/** Returns a message's parameters, tags and `select` cases. Plural forms are omitted, since they vary by language. */
export function listParameters(key: string, source: string): string[] {
  const names = new Set<string>();
  mapElements(parseMessage(key, source), (element) => {
    if (element.type === TYPE.tag) names.add(`<${element.value}>`);
    else if (element.type === TYPE.select)
      names.add(`${element.value}: ${Object.keys(element.options).sort().join('|')}`);
    else if (element.type !== TYPE.literal && element.type !== TYPE.pound) names.add(element.value);
    return element;
  });
  return [...names].sort();
}

/** Returns each message's parameters, by `section.key`. */
function listSignatures(catalogue: Catalogue): Map<string, string> {
  return new Map(
    Object.entries(catalogue).flatMap(([section, messages]) =>
      Object.entries(messages).map(
        ([key, source]) => [`${section}.${key}`, listParameters(key, source).join(', ')] as const,
      ),
    ),
  );
}

/** Replaces each word with a longer one in Arabic letters. */
function toPseudoText(text: string): string {
  return text.replace(/[a-z]+/gi, (word) =>
    word
      .padEnd(word.length * PSEUDO_LENGTH_FACTOR, word)
      .replace(/./g, (letter) => PSEUDO_LETTERS.charAt(Number.parseInt(letter, 36) - 10)),
  );
}
