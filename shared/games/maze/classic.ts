import type { Maze } from './maze.ts';

/** The built-in maze. The spring has four doors, and each leads somewhere that takes more than it gives. */
export const CLASSIC: Maze = {
  title: 'The Dragon’s Cellar',
  description:
    'Sixteen rooms under a ruined keep, and a dragon’s hoard in one of them. Nearly everything down here bites, but nothing lies: read the rooms. The quickest way is not the kindest.',
  rows: 4,
  columns: 4,
  rooms: [
    {
      id: 1,
      description:
        'The gate slams behind you. Something small squeaks to the east. Something larger is breathing to the south.',
      penalty: 3,
      doors: ['E', 'S'],
    },
    {
      id: 2,
      description: 'Four hundred bats wake up, and every one of them wants to leave through your hair.',
      penalty: 6,
      doors: ['E', 'W'],
    },
    {
      id: 3,
      description:
        'An armoury where nothing was put away properly. Heat rolls in from the east; to the south, water is singing.',
      penalty: 14,
      doors: ['E', 'S', 'W'],
    },
    {
      id: 4,
      description:
        'The dragon’s kitchen. The oven is on, and it takes you a moment to see that you are standing in it.',
      penalty: 28,
      doors: ['S', 'W'],
    },
    {
      id: 5,
      description: 'A troll sleeps across the floor. You tiptoe past beautifully, and he rolls over.',
      penalty: 12,
      doors: ['N', 'E', 'S'],
    },
    {
      id: 6,
      description: 'A library of books that bite. The pages are damp on the east side, and smell of mint.',
      penalty: 20,
      doors: ['E', 'W'],
    },
    {
      id: 7,
      description:
        'A moonlit spring, ringed with mint. You drink, and things stop hurting. A sign says: NOT SOUTH. REALLY.',
      penalty: -12,
      doors: ['N', 'E', 'S', 'W'],
    },
    {
      id: 8,
      description: 'A greenhouse gone feral. The roses want blood, but a trail of dropped coins leads south.',
      penalty: 13,
      doors: ['N', 'S', 'W'],
    },
    {
      id: 9,
      description:
        'Blades swing in perfect time. You have never had any rhythm. Scratched by the south door: “It’s not a real chest.”',
      penalty: 18,
      doors: ['N', 'E', 'S'],
    },
    {
      id: 10,
      description:
        'A spider the size of a pony is knitting something in your size. Both ways onward are worse, she says.',
      penalty: 22,
      doors: ['E', 'S', 'W'],
    },
    {
      id: 11,
      description: 'The floor is a painting of a floor. The spikes beneath it are genuine.',
      penalty: 35,
      doors: ['N', 'W'],
    },
    {
      id: 12,
      description:
        'A ghost insists on telling you how he died. It takes years off you. “South, then west,” he sighs. “I was so close.”',
      penalty: 9,
      doors: ['N', 'S'],
    },
    { id: 13, description: 'A treasure chest! With a lovely big tongue.', penalty: 26, doors: ['N'] },
    {
      id: 14,
      description:
        'The short cut: one rope over a lake of fire. Gold glitters through the east door, if you have the skin for it.',
      penalty: 30,
      doors: ['N', 'E'],
    },
    {
      id: 15,
      description:
        'The hoard! The dragon opens one eye, singes you for form’s sake, and says to take what you can carry.',
      penalty: 10,
      doors: ['E', 'W'],
      treasure: 100,
    },
    {
      id: 16,
      description:
        'A stone butler takes your coat, and some of the arm. “Madam is counting her gold,” he says, and points west.',
      penalty: 16,
      doors: ['N', 'W'],
    },
  ],
};
