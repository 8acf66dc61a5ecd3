// Profanity in the pages' other languages, from the naughty-words lists (CC BY 4.0). Only whole words match.
import { createRequire } from 'node:module';

const LANGUAGES = ['es', 'pt', 'fr', 'de', 'ja', 'ar'];

/** A shorter word in Latin script is too often a name or a word of another language: Pau, Pinto, con, bite. */
const MIN_LATIN_LENGTH = 6;
const UNAMBIGUOUS_SHORT_TERMS = new Set(['puta', 'pute', 'coño', 'merde', 'merda', 'porra', 'fotze', 'arsch', 'nutte']);

/** Entries of the lists that are also names, ordinary words or neutral descriptions of people. */
const ACCEPTED_TERMS = new Set(
  `asesinato bastardo chupada chupetón concha drogas heroína infierno maciza maldito marica martillo mamada pinche
  racista sádico travesti
  aborto amador aranha ariano biscate bissexual bumbum cacete camisinha cerveja chupar cocaína consolo frango_assado
  heterosexual homem_gay homosexual inferno lésbica lolita paneleiro passar_um_cheque torneira
  baiser bander bordel bourré bourrée chatte déconne déconner gerber gueule pédale ramoner tanche tapette trique
  bratze fratze lümmel pinkeln rosette reudig schabracke schiesser vögeln
  3p sm xx いたずら エクスタシー エスコート おしり オシリ お尻 カント グロ しばり スウィンガー スリット ディック なめ ハードコア
  ファンタジー フィスト フック プレイボーイ ぽっちゃり ホモ ラティーナ ラバー レズビアン ローター ロリータ 嫌い 拷問 殺人事件 支配
  女の子 女王様 女子高生 人種 挿入 脱衣 奴隷 覗き 縛り 噴出 平手打ち 毛深い 誘惑 裸 両性 両刀 卍 宦官
  فرج مص تمص لعق لحس شاذ مبادل جماع لبوة بيضان شهوة نيك خول بز بزاز قضيب حلمة`
    .split(/\s+/)
    .map((term) => term.replaceAll('_', ' ')),
);

/** Japanese has no spaces, so a change of script separates its words. */
const WORD = /\p{sc=Han}+|\p{sc=Hiragana}+|[\p{sc=Katakana}ー]+|[\p{sc=Latin}\p{sc=Arabic}\p{M}\p{N}]+/gu;
const MAX_TERM_WORDS = 6;

let termKeys: Set<string> | undefined;

/** Returns the first word or phrase of `text` that is on a list. */
export function findListedProfanity(text: string): string | undefined {
  termKeys ??= loadTermKeys();
  const words = [...text.matchAll(WORD)];
  for (const [firstIndex, firstWord] of words.entries()) {
    let key = '';
    for (const word of words.slice(firstIndex, firstIndex + MAX_TERM_WORDS)) {
      key += ` ${word[0].toLowerCase()}`;
      if (termKeys.has(key.slice(1))) return text.slice(firstWord.index, word.index + word[0].length);
    }
  }
  return undefined;
}

function loadTermKeys(): Set<string> {
  const lists: Record<string, string[]> = createRequire(import.meta.url)('naughty-words');
  const terms = LANGUAGES.flatMap((language) => lists[language] ?? [])
    .map((term) => term.normalize('NFKC').toLowerCase())
    .filter((term) => !ACCEPTED_TERMS.has(term) && !isShortLatinTerm(term));
  return new Set(terms.flatMap(listSpellings).map((spelling) => spelling.match(WORD)?.join(' ') ?? ''));
}

function isShortLatinTerm(term: string): boolean {
  return term.length < MIN_LATIN_LENGTH && /^\p{sc=Latin}+$/u.test(term) && !UNAMBIGUOUS_SHORT_TERMS.has(term);
}

/** People omit accents. A short term without them can be another word: "cono" is a cone. */
function listSpellings(term: string): string[] {
  if (term.length < MIN_LATIN_LENGTH) return [term];
  const unaccented = term.normalize('NFD').replace(/[\u0300-\u036f]/g, '');
  return [term, unaccented.normalize('NFC').replaceAll('ß', 'ss')];
}
