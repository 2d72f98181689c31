// Stand-ins for the modules that Python has only on Windows.
import { dirname, join } from 'node:path';
import type { Scratch } from '../files/scratch.js';
import type { Source } from '../languages/language.js';
import { parsed } from '../languages/parser.js';

const MSVCRT = `import os, select, sys, termios, tty
def _unbuffered(action):
    sys.stdout.flush()
    usual = termios.tcgetattr(0)
    tty.setcbreak(0, termios.TCSANOW)
    try:
        return action()
    finally:
        termios.tcsetattr(0, termios.TCSANOW, usual)
def getch(): return _unbuffered(lambda: os.read(0, 1)).replace(b"\\n", b"\\r")
def getwch(): return getch().decode("latin-1")
def getwche():
    key = getwch()
    print(key, end="", flush=True)
    return key
def getche(): return getwche().encode("latin-1")
def kbhit(): return _unbuffered(lambda: bool(select.select([0], [], [], 0.01)[0]))
`;

const WINSOUND = `def Beep(*_): pass
PlaySound = MessageBeep = Beep
def __getattr__(name):
    if name.startswith(("SND_", "MB_")): return 0
    raise AttributeError(name)
`;

const STAND_INS = new Map([
  ['msvcrt', { code: MSVCRT, has: 'has getch and kbhit' }],
  ['winsound', { code: WINSOUND, has: 'makes no sound' }],
]);

/** Each has another name, since Python's own library takes a module called msvcrt for a sign of Windows. */
export async function standInForModules(
  scratch: Scratch,
  sources: readonly Source[],
): Promise<void> {
  if (process.platform === 'win32') return;
  const folders = new Set(
    sources.filter(({ hasMain }) => hasMain).map(({ path }) => dirname(path)),
  );
  for (const { path, language, imports = [] } of sources) {
    if (!imports.some(({ text }) => STAND_INS.has(text))) continue;
    let code = scratch.textOf(path);
    // Earlier changes may have moved them.
    const { imports: placed = [] } = await parsed(language, code, scratch.nameOf(path), (root) =>
      language.outline(root),
    );
    for (const { text: name, at, isBound } of placed.toReversed()) {
      const standIn = STAND_INS.get(name);
      if (!standIn) continue;
      const other = `mazecast_${name}`;
      const words = isBound ? `${other} as ${name}` : other;
      code = code.slice(0, at) + words + code.slice(at + name.length);
      for (const folder of folders) scratch.put(join(folder, `${other}.py`), standIn.code);
      scratch.changes.push(
        `In ${scratch.nameOf(path)}, ${name} got a stand-in, which ${standIn.has}.`,
      );
    }
    scratch.rewrite(path, code);
  }
}
