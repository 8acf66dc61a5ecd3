import { createInterface } from 'node:readline';
import { MAX_GUESSES, PEGS, parseGuess } from '../../shared/games/race/code.ts';
import { MastermindController } from '../../shared/games/race/controller.ts';
import { MastermindModel } from '../../shared/games/race/model.ts';

/** Writes `prompt` and returns the next input line, or undefined once the input has closed. */
type ReadLine = (prompt: string) => Promise<string | undefined>;

/** The text view of Mastermind. All input and output happens here. */
export class Mastermind {
  /** Plays game after game, until "no", the end of the input, Ctrl-C, or a closed output. */
  async play(): Promise<void> {
    const interactive = Boolean(process.stdin.isTTY && process.stdout.isTTY);
    const terminal = createInterface({ input: process.stdin, output: process.stdout, terminal: interactive });
    // Unlike `question`, the iterator keeps piped lines that arrive before their prompt.
    const lines = terminal[Symbol.asyncIterator]();
    const close = (): void => terminal.close();
    const readLine: ReadLine = async (prompt) => {
      // Not `prompt()`: piped lines outlast the interface, and from Node 24 that throws once it has closed.
      terminal.setPrompt(prompt);
      process.stdout.write(prompt);
      const line = await lines.next();
      // Without a typed Enter to echo, nothing else would end the prompt's line.
      if (line.done || !interactive) this.#writeLine('');
      return line.value;
    };
    process.on('SIGINT', close);
    process.stdout.on('error', close);

    this.#writeLine('Welcome to Mastermind!');
    let question = 'Would you like to play? ';
    while ((await this.#promptYesNo(readLine, question)) && (await this.#playGame(readLine))) {
      question = 'Would you like to play again? ';
    }
    process.off('SIGINT', close);
    close();
  }

  async #promptYesNo(readLine: ReadLine, question: string): Promise<boolean> {
    for (;;) {
      const answer = (await readLine(question))?.trim().toLowerCase() ?? 'no';
      if (answer === 'yes' || answer === 'y') return true;
      if (answer === 'no' || answer === 'n') return false;
      this.#writeLine('Please answer yes or no.');
    }
  }

  /** Returns false if the input closed before the game ended. */
  async #playGame(readLine: ReadLine): Promise<boolean> {
    const model = new MastermindModel();
    const controller = new MastermindController(model);
    const code = Array.from({ length: PEGS }, (_, index) => model.getColorAt(index)).join('');
    for (let guessNumber = 1; guessNumber <= MAX_GUESSES; guessNumber++) {
      const guess = await this.#readGuess(readLine, guessNumber);
      if (guess === undefined) return false;
      if (controller.isCorrect(guess)) {
        this.#writeLine(`You win! The code was ${code}.`);
        return true;
      }
      this.#writeLine(`Colors in the correct place: ${controller.getRightColorRightPlace(guess)}`);
      this.#writeLine(`Colors correct but in wrong position: ${controller.getRightColorWrongPlace(guess)}`);
    }
    this.#writeLine(`You lose. The code was ${code}.`);
    return true;
  }

  async #readGuess(readLine: ReadLine, guessNumber: number): Promise<string | undefined> {
    for (;;) {
      const line = await readLine(`Enter guess number ${guessNumber}: `);
      if (line === undefined) return undefined;
      const parsed = parseGuess(line);
      if (parsed.ok) return parsed.guess;
      this.#writeLine(parsed.reason);
    }
  }

  #writeLine(line: string): void {
    process.stdout.write(`${line}\n`);
  }
}
