const [CTRL_U, CTRL_Z] = ['\x15', '\x1a'];

export function endsLine(piece: string): boolean {
  return /[\r\n]$/.test(piece);
}

/** The line as the terminal has it after a piece, with Backspace, Ctrl-U and Ctrl-Z carried out. */
export function edited(line: string, piece: string): string {
  return Array.from(piece).reduce((text, key) => {
    if (key === '\x7f' || key === '\b') return Array.from(text).slice(0, -1).join('');
    return key === CTRL_U || key === CTRL_Z ? '' : text + key;
  }, line);
}
