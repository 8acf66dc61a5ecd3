import { expect, test } from 'vitest';
import { findProfanity } from '../../../../server/services/moderation/profanity/find-profanity.ts';
import { CLASSIC, DIFFICULTIES, generateMaze } from '../../../../shared/index.ts';

const splitList = (text) => text.split(/\s*[,\n]\s*/).filter(Boolean);

test.each(
  Object.entries({
    English: `Dickinson, Dick Van Dyke, Cummings, Hancock, Cockburn, Babcock, Titus, Sexton, Essex Girl, Scunthorpe
      Penistone, Cassandra, Douglass, Nigel, Peacock, Joe Cocker, John Lee Hooker, Dickens, Assassin, The Analyst
      Therapist, Grapes, Shiitake, Classic Bass, Spicer, Woodcock, Arsenal Fan, Cucumber, Titan, J. R. R. T.`,
    German: 'Annalena, Liebich, Goedicke, Assmus, Wankel, Fuchs, Fickert, Dickmann, Titze, Assauer',
    French: 'Arsène, Assomption, Anaïs, Cocteau, Conan, Titouan, Pissarro, Assya',
    'Spanish and Portuguese':
      'Negrón, Montenegro, Analía, Assunção, Tito, Arsenio, Concha, Cumbia, Pissarra, Kike García, kike, Pau, Pinto, Amador, Lolita',
    'Czech, Hungarian and Croatian': 'Danuše, Hanuš, Vodička, Fuksová, György, Anušić, Semenica, Vajdička',
    'Russian and Ukrainian': 'Гліб, Сергей, Семён, Анастасия, Semen Petrenko, Semenov, Slutsky, Аня',
    'Turkish and Uzbek': 'Cumhur, Cumali, Dildora, Abbos, Nigar, Nigora, Ufuk',
    Indian: 'Anusha, Tanushree, Harshit, Dikshit, Shital, Anala, Kshitij, Sukhdeep, Ashit, Anushka',
    Japanese: 'Yoshito, Takeshita, Matsushita, Fukuda, Fukushima, Kinoshita, Shitara, 山田太郎, カントナ, ディック',
    'Chinese and Korean': 'Fu Wei, Wei FU, Wang Fu, Shi Ting, Dong, Suk, Yoo Suk, 김민준, 李伟',
    'Vietnamese and Thai': 'Bích Ngọc, Nguyen Bich, Phúc, Phuoc, Dung, Pornthip, Supaporn, Kittiporn, Titiporn, Rapee',
    'Indonesian and Nigerian': 'Rangga, Airlangga, Sanusi, Kikelomo, Fagunwa, Titilayo, Shittu',
    'Arabic, Hebrew and Greek': 'Assad, Hassan, Nasser, Anas, Assaf, محمد, فرج, نيك, נועה, Οδυσσέας',
    'no language': '455, P155, Room 717, 8008, Ada L, R2-D2, 🙂, a b c d',
  }),
)('ordinary names in %s pass', (_, names) => {
  expect(splitList(names).filter(findProfanity)).toEqual([]);
});

test('whatever the maze generator writes can be published', () => {
  const mazes = [CLASSIC, ...Array.from({ length: 12 }, (_, seed) => generateMaze(DIFFICULTIES[seed % 3], `${seed}`))];
  const texts = mazes.flatMap(({ title, description, rooms }) => [
    title,
    description,
    ...rooms.map((room) => room.description),
  ]);
  expect(texts.filter(findProfanity)).toEqual([]);
});

test('English profanity is found, also in common disguises', () => {
  const names =
    splitList(`fuck, Fuck You, motherfucker, xXfuckerXx, FUUUCK, f u c k, f.u.c.k, fück, ｆｕｃｋ, f*ck, shit, Sh1t
    shithead, Bullshit, Shitty, $hit, asshole, Ass Hat, a55hole, bitch, Bitches, b1tch, sonofabitch, cunt, dick, Big Dick
    BigDick, big_dick_69, Dick Head, dickhead, DICK, penis, PenisMan, wanker, whore, slut, faggot, nigger, n1gga
    porn star, sexy, tits, boobs, rapist, retard, twat, pussy, cock, cocksucker, I like anal sex`);
  expect(names.filter((name) => !findProfanity(name))).toEqual([]);
});

test.each([
  'Die Wand ist dick.',
  'Un gato negro duerme.',
  'Le train est en retard.',
  'The cock crows.',
  'A chink of light falls on a bastard sword.',
  'Summa cum laude',
  'Un martillo y un cono, con una concha.',
  'Uma aranha bebe cerveja no inferno.',
  'La chatte dort dans la gueule du dragon.',
  'Ein Baum voll von Vögeln.',
  'いたずらな女の子がぱちんこをする',
  'قضيب من حديد على الباب',
])('the sentence %s passes', (sentence) => {
  expect(findProfanity(sentence)).toBeUndefined();
});

test.each([
  ['Sam the Sh1thead', 'Sh1thead'],
  ['gilipollas', 'gilipollas'],
  ['Eres un hijo de puta.', 'hijo de puta'],
  ['El_Cabron', 'Cabron'],
  ['CARALHO', 'CARALHO'],
  ['Gros connard', 'connard'],
  ['Arschloch', 'Arschloch'],
  ['So eine Scheisse', 'Scheisse'],
  ['あのビッチは', 'ビッチ'],
  ['يا شرموطة', 'شرموطة'],
])('in %s, the profanity is %s', (text, expected) => {
  expect(findProfanity(text)).toBe(expected);
});
