// Stand-ins for the headers that a program for Windows includes. Each works in C and in C++.
import { basename, join } from 'node:path';
import type { Scratch } from '../files/scratch.js';
import type { Source } from '../languages/language.js';

const TCHAR = `
#define _tmain main
#define _T(text) text
#define _TCHAR char
#define TCHAR char`;

const CONIO = `
#include <poll.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>
static inline int mazecast_key(int takes) {
  struct termios usual, raw;
  struct pollfd input = {0, POLLIN, 0};
  unsigned char key;
  int result;
  fflush(stdout);
  tcgetattr(0, &usual);
  raw = usual;
  raw.c_lflag &= ~(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  tcsetattr(0, TCSANOW, &raw);
  if (takes) result = read(0, &key, 1) != 1 ? EOF : key == '\\n' ? '\\r' : key;
  else result = poll(&input, 1, 10) > 0;
  tcsetattr(0, TCSANOW, &usual);
  return result;
}
static inline int _getch(void) { return mazecast_key(1); }
static inline int _getche(void) { return putchar(_getch()); }
static inline int _kbhit(void) { return mazecast_key(0); }
static inline int _putch(int key) { return putchar(key); }
static inline int getch(void) { return _getch(); }
static inline int getche(void) { return _getche(); }
static inline int kbhit(void) { return _kbhit(); }`;

const WINDOWS = `
#include <ctype.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
typedef int BOOL;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned int UINT, DWORD;
typedef unsigned long long ULONGLONG;
typedef void *HANDLE;
typedef struct { SHORT X, Y; } COORD;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
enum { BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128 };
enum { STD_INPUT_HANDLE = -10, STD_OUTPUT_HANDLE = -11, CP_UTF8 = 65001, ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4 };
#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define TEXT(text) text
static inline void Sleep(DWORD ms) { fflush(stdout); poll(0, 0, (int)ms); }
static inline ULONGLONG GetTickCount64(void) { struct timeval now; gettimeofday(&now, 0); return now.tv_sec * 1000ULL + now.tv_usec / 1000; }
static inline DWORD GetTickCount(void) { return (DWORD)GetTickCount64(); }
static inline HANDLE GetStdHandle(int which) { (void)which; return stdout; }
static inline BOOL SetConsoleCursorPosition(HANDLE out, COORD at) { return out && printf("\\033[%d;%dH", at.Y + 1, at.X + 1); }
static inline BOOL SetConsoleTextAttribute(HANDLE out, int colour) {
  const char *ansi = "04261537";
  printf("\\033[0;%d%cm", colour & 8 ? 9 : 3, ansi[colour & 7]);
  if (colour & 240) printf("\\033[%d%cm", colour & 128 ? 10 : 4, ansi[colour >> 4 & 7]);
  return out != 0;
}
static inline BOOL mazecast_ignore(const void *first, ...) { (void)first; return 1; }
#define GetConsoleCursorInfo mazecast_ignore
#define SetConsoleCursorInfo mazecast_ignore
#define GetConsoleMode mazecast_ignore
#define SetConsoleMode mazecast_ignore
#define SetConsoleTitle mazecast_ignore
#define SetConsoleTitleA mazecast_ignore
#define SetConsoleCP(page) mazecast_ignore(0, page)
#define SetConsoleOutputCP(page) mazecast_ignore(0, page)
#define Beep(pitch, ms) mazecast_ignore(0, pitch, ms)`;

interface StandIn {
  readonly code: string;
  /** What it has, for the report. */
  readonly has: string;
  /** Whether a compiler on Windows has the real one. */
  readonly isWindowsOwn: boolean;
}

const empty = (isWindowsOwn: boolean): StandIn => ({ code: '', has: 'is empty', isWindowsOwn });
const STAND_INS = new Map<string, StandIn>([
  [
    'stdafx.h',
    {
      code: '#include <stdio.h>\n#include <tchar.h>',
      has: 'is as Visual Studio makes it',
      isWindowsOwn: false,
    },
  ],
  ['pch.h', empty(false)],
  ['targetver.h', empty(false)],
  ['sdkddkver.h', empty(true)],
  ['tchar.h', { code: TCHAR, has: 'has _tmain and _T', isWindowsOwn: true }],
  ['conio.h', { code: CONIO, has: 'has _getch and _kbhit', isWindowsOwn: true }],
  [
    'windows.h',
    {
      code: WINDOWS,
      has: 'has only Sleep, GetTickCount, and the usual calls for colours and the cursor',
      isWindowsOwn: true,
    },
  ],
]);

/** Every build looks for headers there. */
export const standInFolder = ({ root }: Scratch): string => join(root, 'headers');

export function standInForWindows(scratch: Scratch, sources: readonly Source[]): void {
  const own = new Set(sources.map(({ path }) => basename(path).toLowerCase()));
  const put = (name: string): StandIn | undefined => {
    const standIn = STAND_INS.get(name.toLowerCase());
    if (!standIn || own.has(name.toLowerCase())) return undefined;
    if (standIn.isWindowsOwn && process.platform === 'win32') return undefined;
    const guard = `MAZECAST_${name.toUpperCase().replace('.', '_')}`;
    const code = `#ifndef ${guard}\n#define ${guard}\n${standIn.code}\n#endif\n`;
    scratch.put(join(standInFolder(scratch), name), code);
    return standIn;
  };
  for (const name of new Set(sources.flatMap(({ needs }) => needs))) {
    const standIn = put(name);
    if (!standIn) continue;
    scratch.changes.push(`${name} is not here, so it got a stand-in, which ${standIn.has}.`);
    if (standIn.code.includes('<tchar.h>')) put('tchar.h');
  }
}
