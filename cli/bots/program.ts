import { buildBot, type Entry, type Terms, type Unbuilt } from '@mazecast/runner/bots/building';
import { Pipes, type BotCommand } from '@mazecast/runner/running/pipes';
import { newCode } from '@mazecast/server/basics/secrets';
import type { GameView } from '@mazecast/shared/engine/scene';
import { parseJsonObject } from '@mazecast/shared/protocol/client-messages';
import type { GameTerms, RefusedKey } from '../play/game-handle.js';
import { showStatus } from '../terminal/status-line.js';
import { complain } from '../terminal/text.js';
import { Forfeit, type Bot, type Entrant } from './bot.js';
import { textBoard } from './text-board.js';

/** Added to the limit of the first move, for an interpreter or a virtual machine to start. */
const START_UP_MS = 5000;
/** The program chooses its input, so that one contest can have both kinds, and no flag can be forgotten. */
const ASK_FOR_TEXT = 'text';
const NOTE_LINES = 8;

export async function build(
  entry: Entry,
  moveMs: number,
  terms: Omit<Terms, 'onRemark'>,
): Promise<Entrant | Unbuilt> {
  const onRemark = (sentence: string): void => {
    showStatus('');
    complain(`${entry.name}: ${sentence}`);
  };
  const built = await buildBot(entry, { ...terms, onRemark });
  if ('problem' in built) return built;
  return { name: entry.name, makeBot: (game) => new ProgramBot(built.command, moveMs, game) };
}

/** The user's own program: one process for each game, one board in, one line out. */
class ProgramBot implements Bot {
  private readonly process: Pipes;
  /** For a game in this process, which has no code of its own. */
  private readonly game = newCode();
  private hasMoved = false;
  private wantsText = false;

  constructor(
    command: BotCommand,
    private readonly moveMs: number,
    private readonly terms: GameTerms,
  ) {
    this.process = new Pipes(command);
  }

  async choose(view: GameView, refused: RefusedKey | undefined): Promise<string> {
    let line = await this.ask(view, refused);
    if (!this.hasMoved && line === ASK_FOR_TEXT) {
      this.wantsText = true;
      line = await this.ask(view, refused);
    }
    this.hasMoved = true;
    if (/^[a-z]$/i.test(line) || view.legal.includes(line)) return line;
    const answer = parseJsonObject(line);
    if (answer.ok && typeof answer.value.key === 'string') return answer.value.key.slice(0, 16);
    throw new Forfeit(
      `The program answered ${JSON.stringify(line.slice(0, 80))} at turn ${view.turn}, and not a key such as d, or {"key":"d"}. Print your own notes to standard error: System.err, cerr or sys.stderr.`,
    );
  }

  async finish(view: GameView): Promise<void> {
    if (!this.wantsText) this.process.tell(this.asJson(view, undefined));
    await this.process.stop();
  }

  private async ask(view: GameView, refused: RefusedKey | undefined): Promise<string> {
    this.process.tell(this.wantsText ? textBoard(view) : this.asJson(view, refused));
    const limitMs = this.moveMs + (this.hasMoved ? 0 : START_UP_MS);
    const heard = await this.process.hear(limitMs);
    if ('line' in heard) return heard.line.trim();
    const when = `at turn ${view.turn}`;
    if ('excess' in heard) throw new Forfeit(`The program ${heard.excess} ${when}.`);
    if (heard.silence === 'late') {
      const hint = this.hasMoved
        ? 'Is it caught in a loop, or did it print no key for this board?'
        : 'Does it end its answer with a new line, and flush its output? To read plain text, it must first print "text".';
      throw new Forfeit(
        `The program took more than ${limitMs} ms ${when}. ${hint}`,
        !this.hasMoved,
      );
    }
    const how = heard.how === undefined ? '' : ` It ${heard.how}.`;
    const notes = this.process.notes.trimEnd().split('\n').slice(-NOTE_LINES).join('\n');
    throw new Forfeit(`The program stopped ${when}, with no answer.${how}\n${notes}`.trimEnd());
  }

  private asJson(view: GameView, error: RefusedKey | undefined): string {
    const offline = { type: 'board', game: this.game, seq: view.turn };
    return JSON.stringify({ ...offline, ...this.terms, ...view, error });
  }
}
