// Hand-ins as students save them. Each gets the verdict of the clean program, and its report says what was changed.
import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { CORRIDOR } from '../support/casts.js';
import { folderWith } from '../support/cleanup.js';
import {
  needsCompilers,
  PYTHON_GAME,
  referee,
  remarksOn,
  solution,
  withVerdict,
} from '../support/hand-ins.js';
import { runCli } from '../support/programs.js';

const JAVA = 'src/maze/Project2.java';
const PIECE = 'src/maze/GamePiece.java';
const RULES = { dragon: ['dragon', 'win'], python: ['dragon', 'win'], wombat: ['wombat', 'doors'] };
const bytes = (text) => Buffer.from(text, 'latin1');
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

/** Each step is given the hand-in's folder. */
const resave = (name, save) => (folder) =>
  writeFileSync(join(folder, name), save(readFileSync(join(folder, name), 'utf8')));
const replace = (name, from, to) =>
  resave(name, (text) => {
    expect(text).to.contain(from);
    return text.replace(from, () => to);
  });
const add = (name, content) => (folder) => writeFileSync(join(folder, name), content);
const move = (from, to) => (folder) => {
  mkdirSync(join(folder, to, '..'), { recursive: true });
  renameSync(join(folder, from), join(folder, to));
};
const copy = (from, to) => (folder) => copyFileSync(join(folder, from), join(folder, to));
const noMakefile = (folder) => rmSync(join(folder, 'Makefile'));
const include = (lines) => replace('main.cpp', '#include <cctype>', `${lines}\n#include <cctype>`);
const readsFrom = (path) => replace(JAVA, 'args.length > 0 ? args[0] : "maze.txt"', path);

/** The solution, what its report must say was changed, and the steps. */
const HAND_INS = {
  'a byte-order mark before "package"': [
    'dragon',
    /Project2.java was saved again/,
    resave(JAVA, (text) => `\ufeff${text}`),
  ],
  'Java in UTF-16': ['dragon', /Project2.java was saved again/, resave(JAVA, utf16)],
  'C++ in UTF-16, big end first': [
    'wombat',
    /main.cpp was saved again/,
    resave('main.cpp', (text) => utf16(text).swap16()),
  ],
  'Python in UTF-16, with Windows line ends': [
    'python',
    /game.py was saved again/,
    resave('game.py', (text) => utf16(text.replaceAll('\n', '\r\n'))),
  ],
  'a comment in CP1250': [
    'dragon',
    /GamePiece.java is not saved as UTF-8/,
    resave(PIECE, (text) => bytes(`// \x8d\x9d\x8f\x9e\n${text}`)),
  ],
  'a comment in CP1250, in Python': [
    'python',
    /game.py is not saved/,
    resave('game.py', (text) => bytes(`# \x9e\xe1ba\n${text}`)),
  ],
  'a comment in Shift-JIS, whose last byte is a backslash': [
    'wombat',
    /main.cpp is not saved/,
    resave('main.cpp', (text) =>
      bytes(text.replace('int main(', '// \x8b\x40\x94\x5c\nint main(')),
    ),
  ],
  'a comment in Shift-JIS that looks like a Unicode escape': [
    'dragon',
    /GamePiece.java is not saved/,
    resave(PIECE, (text) => bytes(`// \x95\x5cup\n${text}`)),
  ],
  'a string in Shift-JIS, whose last byte is a backslash': [
    'dragon',
    /GamePiece.java is not saved/,
    resave(PIECE, (text) =>
      bytes(
        `${text}class Words { String can = "\x89\xc2\x94\x5c", too = "\x94\x5c", ole = "\\"ol\xe9\\", \\"s\xed\\",",\n said = "\x94\xa0\\"x\\""; }`,
      ),
    ),
  ],
  'one file in UTF-8 beside one in Windows-1252, with accents in their names': [
    'dragon',
    /^src.maze.GamePiece.java is not saved as UTF-8[^\n]*$/,
    resave(JAVA, (text) => `${text}\nclass Álvaro { char mark = 'Ł'; }`),
    resave(PIECE, (text) => bytes(`${text}\nclass Year { int a\xf1o = '\xe9'; }`)),
  ],
  'a makefile from Notepad': [
    'wombat',
    /Makefile was given Unix line ends/,
    resave('Makefile', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`),
  ],
  'the line ends of an old Mac': [
    'wombat',
    /^$/,
    resave('main.cpp', (text) => text.replaceAll('\n', '\r')),
  ],

  '"maps/*.txt" in a string before main, in Java': [
    'dragon',
    /^$/,
    replace(
      JAVA,
      '  public static void main',
      '  static String all = "maps/*.txt";\n  public static void main',
    ),
  ],
  '"maps/*.txt" and "http://" in strings before main, in C++': [
    'wombat',
    /^$/,
    noMakefile,
    replace(
      'main.cpp',
      'int main(',
      'const char *all = "maps/*.txt", *site = "http://x"; int main(',
    ),
  ],
  'a main function in a comment, a string and "#if 0"': [
    'wombat',
    /^$/,
    noMakefile,
    include('int helper(); int helped = helper();'),
    add(
      'helper.cpp',
      '// int main() {}\nconst char *text = "int main() {";\n#if 0\nint main() {}\n#endif\nint helper() { return 1; }',
    ),
  ],
  'its main function in a second class of the file': [
    'dragon',
    /^$/,
    replace(JAVA, 'public class Project2', 'public class Project2 {}\nclass Start'),
  ],
  'an Eclipse module file, and a stray file that is no Java': [
    'dragon',
    /module-info.java was left out/,
    add('src/module-info.java', 'module game {}'),
    add('src/Scrap.java', 'not Java'),
  ],

  'Project2-1.java': [
    'dragon',
    /Project2-1.java was renamed to Project2.java/,
    move(JAVA, 'src/maze/Project2-1.java'),
  ],
  'Project2 (1).java': [
    'dragon',
    /Project2 \(1\).java was renamed/,
    move(JAVA, 'src/maze/Project2 (1).java'),
  ],
  'two numbered copies of one class': [
    'dragon',
    /Project2-10.java was renamed[^]*Project2-2.java was left out/,
    copy(JAVA, 'src/maze/Project2-10.java'),
    replace(JAVA, 'new DragonMaze', 'new Unfinished'),
    move(JAVA, 'src/maze/Project2-2.java'),
  ],
  "OneDrive's second copy of a source": [
    'wombat',
    /^$/,
    noMakefile,
    include('int helper(); int helped = helper();'),
    add('helper.cpp', 'int helper() { return 1; }'),
    copy('helper.cpp', 'helper-DESKTOP-4F7K2QA.cpp'),
  ],
  'game.py.txt': ['python', /game.py.txt was renamed to game.py/, move('game.py', 'game.py.txt')],
  'GAME.PY': ['python', /GAME.PY was renamed to GAME.py/, move('game.py', 'GAME.PY')],
  'a numbered header': [
    'wombat',
    /things-1.h was renamed to things.h/,
    include('#include "things.h"'),
    add('things-1.h', ''),
  ],
  'a numbered module': [
    'python',
    /rules \(1\).py was renamed to rules.py/,
    replace('game.py', 'import sys', 'import sys, rules'),
    add('rules (1).py', 'X = 1'),
  ],
  '"src\\\\maze.txt"': [
    'dragon',
    /"src\\\\maze.txt" became "src\/maze.txt"/,
    readsFrom('"src\\\\maze.txt"'),
    move('maze.txt', 'src/maze.txt'),
  ],
  'a folder with a backslash, to which a number is added': [
    'wombat',
    /became "maps\/floor_%d"/,
    replace('main.cpp', '"floor_%d"', '"maps\\\\floor_%d"'),
    move('floor_1', 'maps/floor_1'),
    move('floor_2', 'maps/floor_2'),
  ],
  'a path that is added to a folder': [
    'python',
    /became "\/maze.txt"/,
    replace('game.py', 'path = "maze.txt"', 'import os; path = os.getcwd() + "\\\\maze.txt"'),
  ],
  'a backslash between two strings': [
    'python',
    /became "\/"/,
    replace('game.py', 'path = "maze.txt"', 'path = "data" + "\\\\" + "maze.txt"'),
    add('maze.txt', CORRIDOR.join('\n')),
    move('maze.txt', 'data/maze.txt'),
  ],
  'backslashes that are no path': [
    'dragon',
    /^$/,
    replace(
      JAVA,
      '  public static void main',
      '  static String a = "w\\\\a\\\\s\\\\d", b = "maze\\n", c = "/\\\\_/\\\\";\n  public static void main',
    ),
  ],
  '"Floor_%d" where the files are floor_1': [
    'wombat',
    /^$/,
    replace('main.cpp', '"floor_%d"', '"Floor_%d"'),
  ],
  'an include and a text file in the wrong case': [
    'wombat',
    /"Parts\\things.h" became "parts\/Things.h", and "intro.txt" became "Intro.txt"/,
    include('#include "Parts\\things.h"'),
    add('Things.h', ''),
    move('Things.h', 'parts/Things.h'),
    add('Intro.txt', ''),
    replace('main.cpp', '  srand(', '  if (!fopen("intro.txt", "r")) return 1;\n  srand('),
  ],

  "the headers of Visual Studio's wizard": [
    'wombat',
    /SDKDDKVer.h is not here[^]*tchar.h is not here/,
    include('#include "stdafx.h"'),
    add('stdafx.h', '#include "targetver.h"\n#include <tchar.h>\n'),
    add('targetver.h', '#include <SDKDDKVer.h>\n'),
  ],
  '_tmain, and no stdafx.h': [
    'wombat',
    /stdafx.h is not here/,
    noMakefile,
    include('#include "stdafx.h"'),
    replace('main.cpp', 'main(int argc, char', '_tmain(int argc, _TCHAR'),
  ],
  'msvcrt and winsound': [
    'python',
    /winsound got a stand-in[^]*msvcrt got a stand-in/,
    replace('game.py', 'import sys', 'import sys, msvcrt, subprocess\nfrom winsound import Beep'),
    replace('game.py', 'input("Your move: ")', '(Beep(440, 1) or msvcrt.getch().decode())'),
  ],
  'a maze in UTF-16, which it reads as that': [
    'python',
    /^$/,
    replace('game.py', 'open(path)', 'open(path, encoding="utf-16")'),
    add('maze.txt', utf16('+-+-+-+\n|h P D|\n+-+F+-+\n')),
  ],
  'msvcrt only where there is one': [
    'python',
    /^$/,
    replace(
      'game.py',
      'import sys',
      'import sys\ntry:\n    import msvcrt\nexcept ImportError:\n    pass',
    ),
  ],
  'GetTickCount and __int64': [
    'wombat',
    /stand-ins for __int64/,
    include('#include <windows.h>\n__int64 began = GetTickCount();'),
  ],
  "a header with a course site's prefix": [
    'wombat',
    /_Things-1.h was renamed to Things.h/,
    include('#include "Things.h"'),
    add('name_60921_10051772_Things-1.h', ''),
  ],
  'the copies that iCloud and a German Explorer make': [
    'wombat',
    /^$/,
    noMakefile,
    ...['part.cpp', 'part 2.cpp', 'part - Kopie.cpp'].map((name) => add(name, 'int part;')),
  ],
  '_getch, Sleep and colours': [
    'wombat',
    /"cls" became "clear", and "color 0A" became "true"[^]*conio.h is not here[^]*Windows.h is not here/,
    include('#include <conio.h>\n#include <Windows.h>'),
    replace(
      'main.cpp',
      'if (scanf(" %c", &key) != 1) return 0;',
      'key = _getch(); Sleep(1); system("cls"); system("color 0A"); SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), 12); puts("");',
    ),
  ],
  'void main, and the functions that Visual Studio insists on': [
    'wombat',
    /main.cpp, "void main" became "int main"[^]*main.cpp got stand-ins for .*scanf_s/,
    noMakefile,
    replace('main.cpp', 'int main(', 'void main('),
    replace(
      'main.cpp',
      'if (scanf(" %c", &key) != 1) return 0;',
      `char word[8], copy[8]; int number; FILE *none;
       if (sscanf_s("ab 7", "%s %d", word, 8, &number) != 2 || !fopen_s(&none, "none", "r")) return;
       strcpy_s(copy, word); strcat_s(copy, 8, "c"); sprintf_s(word, "%s%d", copy, number);
       if (strcmp(word, "abc7") || strcmp(itoa(-12, copy, 10), "-12")) return;
       if (scanf_s(" %c", &key, 1) != 1) return;`,
    ),
  ],
  'a screen that Java clears through cmd': [
    'dragon',
    /"cmd" became "sh"/,
    replace(
      JAVA,
      '  public static void main',
      '  static { try { new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor(); } catch (Exception e) { System.exit(1); } }\n  public static void main',
    ),
  ],
  'a maze that it splits at Windows line ends': [
    'python',
    /^$/,
    replace('game.py', 'open(path)', 'open(path, newline="")'),
    replace('game.py', 'enumerate(file)', 'enumerate(file.read().split("\\r\\n"))'),
  ],
  'windows.h only where it is built for Windows': [
    'wombat',
    /^$/,
    include('#ifdef _WIN32\n#include <windows.h>\n#endif'),
  ],
};

describe('the referee gives the clean verdict to a hand-in with', () => {
  needsCompilers();

  for (const [title, [name, changed, ...steps]] of Object.entries(HAND_INS))
    it(`${title} @long`, async () => {
      const [folder, [game, rule]] = [solution(name), RULES[name]];
      for (const step of steps) step(folder);
      const report = await referee(game, folder, ['--rule', rule]);
      expect(withVerdict(report, 'pass'), remarksOn(report)).to.eql([rule]);
      expect(report.changed.join('\n')).to.match(changed);
      const versions = report.changed.flatMap(
        (text) => /^.+(?= was left out, because it is another)/.exec(text) ?? [],
      );
      expect(report.otherPrograms).to.eql(versions);
    });
});

describe('a report', () => {
  needsCompilers();

  it('says in each of its forms what was changed in the copy', async () => {
    const [cwd, out] = [folderWith({ 'game.py': utf16(PYTHON_GAME) }), folderWith()];
    const files = ['junit', 'gradescope'].flatMap((flag) => [`--${flag}`, join(out, flag)]);
    const { stdout } = await runCli(['referee', 'dragon', '--rule', 'win', ...files], { cwd });
    for (const text of [
      stdout,
      ...['junit', 'gradescope'].map((name) => readFileSync(join(out, name), 'utf8')),
    ])
      expect(text).to.contain('game.py was saved again as plain UTF-8');
    expect(readFileSync(join(cwd, 'game.py'))).to.eql(utf16(PYTHON_GAME));
  });

  it("shows the compiler's error where a mistake hides the main function @long", async () => {
    const folder = solution('dragon', ['public class Project2 {', 'public class Project2 { "']);
    const { problem, output } = await referee('dragon', folder);
    expect([problem, output.split(': ')[0]]).to.eql(['It does not build.', `${JAVA}:8`]);
  });

  it("names a path on the author's own computer", async () => {
    const folder = solution('python', ['open(path)', 'open("C:\\\\Users\\\\x\\\\maze.txt")']);
    expect((await referee('dragon', folder)).problem).to.contain("on its author's computer");
  });

  it('says what a hand-in holds that has no program', async () => {
    const { problem } = await referee(
      'dragon',
      folderWith({ 'Project2.class': '', 'report.docx': '' }),
    );
    expect(problem).to.contain('It holds Project2.class, report.docx. For another language');
    const pictured = await referee('dragon', folderWith({ 'won.png': '' }));
    expect(pictured.problem).to.match(/It holds won.png.$/);
  });
});
