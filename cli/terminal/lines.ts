import { createInterface } from 'node:readline';

/** Standard input, a line at a time. */
export class Lines {
  private readonly reader = createInterface({ input: process.stdin, terminal: false });
  private readonly lines = this.reader[Symbol.asyncIterator]();
  private returned: string | undefined;

  /** The next line that is not blank, or undefined at the end. */
  async next(): Promise<string | undefined> {
    let line = this.returned;
    this.returned = undefined;
    while (!line) {
      const read = await this.lines.next();
      if (read.done) return undefined;
      line = read.value.trim();
    }
    return line;
  }

  /** Like `next`, but a blank line counts. */
  async answer(): Promise<string | undefined> {
    const read = await this.lines.next();
    return read.done ? undefined : read.value.trim();
  }

  putBack(line: string): void {
    this.returned = line;
  }

  close(): void {
    this.reader.close();
  }
}
