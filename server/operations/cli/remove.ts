import type { Subject } from '../../../shared/engine/codes.ts';
import { cleanText } from '../../../shared/engine/text.ts';
import { OperatorError } from '../../engine/runtime/operator-error.ts';
import type { StoreSettings } from '../../engine/store/open.ts';
import { createNameMatcher } from '../../services/players/name-matcher.ts';
import { recordAction } from '../../services/players/operator-actions.ts';
import { isMadeByPlayers, type Operation, parseCode, resolveSubjects, runOperation } from './operate.ts';

/** `mazemind remove` */
export function runRemove(boardInput: string, nameInput: string, settings: StoreSettings): Promise<void> {
  const matches = createNameMatcher(nameInput);
  return runOperation(settings, async (operation) => {
    const { db, catalogue } = operation.engine;
    const group = await resolveBoardGroup(operation, cleanText(boardInput).toLowerCase());
    let hasBoard = group !== undefined;
    let hasRemoved = false;
    for (const board of group ?? resolveSubjects(operation, boardInput)) {
      if (!group && !(await catalogue.describe(board))) continue;
      const removals = await catalogue.kinds.get(board.game)?.removeName?.(board.code, matches);
      hasBoard ||= removals !== undefined;
      for (const { playerId, name, score } of removals ?? []) {
        await recordAction(db, { action: 'remove', ...board, playerId });
        const title = await formatBoardTitle(operation, board);
        console.log(`Removed "${name}" (${score === undefined ? '' : `${score}, `}id ${playerId}) from ${title}.`);
        hasRemoved = true;
      }
    }
    if (hasRemoved) return;
    throw new OperatorError(
      hasBoard
        ? `Nobody there is called "${cleanText(nameInput)}", so nothing was removed: check the name, or give the player’s id.`
        : `${operation.storeLocation} has no public board "${parseCode(boardInput)}": give a maze’s code, daily, ladder or all.`,
    );
  });
}

/** A board's code, unless it is the server's only one of its kind, as the ladder is. */
async function formatBoardTitle(operation: Operation, board: Subject): Promise<string> {
  const isSole = !isMadeByPlayers(operation, board) && (await operation.engine.catalogue.describe(board))?.isPermanent;
  return isSole ? `the ${board.game}` : board.code;
}

/** The games that `all`, or the name of a kind such as `ladder`, stands for. Undefined for any other word. */
async function resolveBoardGroup({ engine: { catalogue } }: Operation, word: string): Promise<Subject[] | undefined> {
  const kinds = [...catalogue.kinds.keys()].filter((kind) => word === 'all' || word === kind);
  if (kinds.length === 0) return undefined;
  const all = await catalogue.listGames();
  return kinds.flatMap((kind) => all.filter(({ game }) => game === kind));
}
