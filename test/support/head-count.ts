/** How many live players are in a room, seated or not. */
export function countPlayersInRoom(picture, position) {
  return (picture.crowd[position] ?? 0) + picture.players.filter((player) => player.position === position).length;
}
