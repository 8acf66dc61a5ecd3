import type { GetICUArgs } from '@schummar/icu-type-parser';
import formatCompiledMessage, { type CompiledMessage, type FormatValues } from 'icu-minify/format';
import { type ComponentChildren, h } from 'preact';
import type * as english from '../../messages/en.ts';
import { getDateTimeFormat, getNumberFormat, getPluralRules } from './intl.ts';
import { getLocale } from './locale.ts';

type Catalogue = typeof english;
export type SectionName = keyof Catalogue;
export type MessageKey<Section extends SectionName> = keyof Catalogue[Section] & string;
export type CompiledSection = Record<string, CompiledMessage>;

type Text = string | number;
type TagName<Message> = Message extends `${string}</${infer Name}>${infer Rest}` ? Name | TagName<Rest> : never;
type Tags<Message> = Record<Exclude<TagName<Message>, 'b'>, (children: ComponentChildren) => ComponentChildren>;
type ValueConsumer<Message, Argument> = Message extends `${string}{${string}`
  ? (values: GetICUArgs<Message, { ICUArgument: Argument; ICUNumberArgument: number; ICUDateArgument: Date }>) => void
  : never;
/** The parameters of a message. For a union of messages, inference through a function gives those of all of them. */
type Values<Message, Argument> = ValueConsumer<Message, Argument> extends (values: infer All) => void ? All : never;
type ParameterList<All> = object extends All ? [] : [parameters: All];

export interface Translator<Messages> {
  /** Formats a message as plain text. */
  <Key extends keyof Messages>(key: Key, ...parameters: ParameterList<Values<Messages[Key], Text>>): string;
  /** Formats a message whose parameters may be elements. Each `<tag>` other than `<b>` takes a function. */
  rich<Key extends keyof Messages>(
    key: Key,
    ...parameters: ParameterList<Values<Messages[Key], ComponentChildren> & Tags<Messages[Key]>>
  ): ComponentChildren;
  /** Formats the message for an identifier that is known only at run time. Returns undefined if there is none. */
  lookup(id: string | undefined, parameters?: Record<string, Text>): string | undefined;
}

/** The build compiles `{name}` to an empty tag with this suffix, so that its value can be an element or be isolated. */
export const ARGUMENT_SUFFIX = '_';

/** The styles that a message can name, as in `{share, number, percent}`. */
const NAMED_FORMATS = { number: { percent: { style: 'percent' } } } as const;

const RIGHT_TO_LEFT_TEXT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** The sections that the modules loaded so far use. */
export const requiredSections = new Set<SectionName>();
/** The sections that the first render does not wait for. Every later `loadMessages` requires them. */
export const deferredSections = new Set<SectionName>();
/** The compiled messages of the current language. */
export const loadedSections = new Map<SectionName, CompiledSection>();

/**
 * Declares, at the top level of a module, that the module uses `section`. `lazy` fetches the section before it renders
 * the module's component. Call the result while rendering, since the language can change.
 */
export function createTranslator<Section extends SectionName>(
  section: Section,
  { isDeferred = false } = {},
): Translator<Catalogue[Section]> {
  (isDeferred ? deferredSections : requiredSections).add(section);
  function formatKey(key: string, parameters?: object): ComponentChildren {
    const message = loadedSections.get(section)?.[key];
    if (message === undefined) throw new Error(`The message ${section}.${key} is not loaded.`);
    return formatMessage(message, parameters);
  }
  const lookup = (id: string, parameters?: object): ComponentChildren =>
    Object.hasOwn(loadedSections.get(section) ?? {}, id) ? formatKey(id, parameters) : undefined;
  return Object.assign(formatKey, { rich: formatKey, lookup }) as never;
}

/** Like `Translator.lookup`, in every loaded section. */
export function lookUpMessage(id: string, parameters?: Record<string, Text>): string | undefined {
  const message = [...loadedSections.values()].find((messages) => Object.hasOwn(messages, id))?.[id];
  return message && (formatMessage(message, parameters) as string);
}

/** Wraps `text` in Unicode isolates where its direction may differ from the page's, so that it reorders nothing else. */
export function isolateText(text: string): string {
  return getLocale().direction === 'rtl' || RIGHT_TO_LEFT_TEXT.test(text) ? `\u2068${text}\u2069` : text;
}

function formatMessage(message: CompiledMessage, parameters: object = {}): ComponentChildren {
  const values: FormatValues<ComponentChildren> = { b: (children) => h('b', null, children), ...parameters };
  for (const [name, value] of Object.entries(parameters)) values[name + ARGUMENT_SUFFIX] = () => formatArgument(value);
  const formatters = { getDateTimeFormat, getNumberFormat, getPluralRules };
  return formatCompiledMessage(message, getLocale().tag, values, { formatters, formats: NAMED_FORMATS });
}

function formatArgument(value: ComponentChildren): ComponentChildren {
  if (typeof value === 'number') return getNumberFormat(getLocale().tag).format(value);
  return typeof value === 'string' ? isolateText(value) : value;
}
