const ADJECTIVES = `Bold Brave Bright Calm Clever Cosy Curious Daring Dizzy Eager Fancy Fleet Frosty Gentle Golden Grand
  Happy Hardy Hasty Jolly Keen Kind Lively Lucky Merry Mighty Misty Nimble Noble Plucky Polite Proud Quick Quiet Rapid
  Rusty Sandy Shiny Silver Sleepy Sly Snowy Steady Sunny Swift Tidy Trusty Wary Wise Witty`.split(/\s+/);

const ANIMALS = `Badger Bat Bear Bee Beetle Bison Crane Crow Deer Dove Eagle Elk Falcon Ferret Finch Fox Frog Gecko
  Hare Hawk Heron Ibis Koala Lark Lemur Lion Llama Lynx Magpie Mole Moose Moth Newt Otter Owl Panda Puffin Puma Raven
  Robin Seal Stoat Stork Swan Tiger Toad Turtle Wolf Wren Yak`.split(/\s+/);

/** Returns the English words of a generated name. Ids below 2,500 are distinct, and adjacent ids share no word. */
export function getNameWords(nameId: number): { adjective: string; animal: string } {
  const animalIndex = 7 * nameId + Math.floor(nameId / ADJECTIVES.length);
  return {
    adjective: ADJECTIVES[nameId % ADJECTIVES.length] as string,
    animal: ANIMALS[animalIndex % ANIMALS.length] as string,
  };
}

export function generateName(nameId: number): string {
  const { adjective, animal } = getNameWords(nameId);
  return `${adjective} ${animal}`;
}
