/** Key in `playerStorage`: the code of the group whose login card this player is. */
export const CLASS_KEY = 'class';
