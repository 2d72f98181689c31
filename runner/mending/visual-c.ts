// What Visual Studio's compiler has, or allows, and the others do not.
import { join } from 'node:path';
import type { Scratch } from '../files/scratch.js';
import type { Source } from '../languages/language.js';
import { standInFolder } from './windows-headers.js';

const HEADER = 'mazecast-visual-c.h';

/** A size follows each place for text, and plain scanf would take it for the next place. */
const SCAN = `
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
static inline int mazecast_scan(FILE *file, const char *text, const char *format, ...) {
  void *to[8] = {0};
  int count = 0;
  const char *at;
  va_list more;
  va_start(more, format);
  for (at = strchr(format, '%'); at && at[1] && count < 8; at = strchr(at + 1, '%')) {
    if (*++at == '%' || *at == '*') continue;
    to[count++] = va_arg(more, void *);
    if (strchr("cs[", at[strspn(at, "0123456789")])) (void)va_arg(more, unsigned);
  }
  va_end(more);
  return file ? fscanf(file, format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7])
              : sscanf(text, format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7]);
}`;

/** In C++, the size may be left out. */
const copying = (plain: string): string => `
static inline int ${plain}_s(char *to, size_t size, const char *from) { return size && !${plain}(to, from); }
#ifdef __cplusplus
static inline int ${plain}_s(char *to, const char *from) { return !${plain}(to, from); }
#endif`;
const ITOA = '(number, to, base) (sprintf(to, (base) == 16 ? "%x" : "%d", (int)(number)), (to))';

const STAND_INS = new Map([
  ['scanf_s', '#define scanf_s(...) mazecast_scan(stdin, 0, __VA_ARGS__)'],
  ['fscanf_s', '#define fscanf_s(file, ...) mazecast_scan(file, 0, __VA_ARGS__)'],
  ['sscanf_s', '#define sscanf_s(text, ...) mazecast_scan(0, text, __VA_ARGS__)'],
  ['__int64', '#define __int64 long long'],
  ['printf_s', '#define printf_s printf'],
  ['strcpy_s', copying('strcpy')],
  ['strcat_s', copying('strcat')],
  ['itoa', `#define itoa${ITOA}`],
  ['_itoa', `#define _itoa${ITOA}`],
  [
    'fopen_s',
    `typedef int errno_t;
#define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) == 0)`,
  ],
  [
    'sprintf_s',
    `#ifdef __cplusplus
template <class... More> int sprintf_s(char *to, const char *format, More... more) { return sprintf(to, format, more...); }
template <class... More> int sprintf_s(char *to, size_t size, const char *format, More... more) { return snprintf(to, size, format, more...); }
#else
#define sprintf_s snprintf
#endif`,
  ],
]);

/** The text keeps its length, so that each place in a source's outline still holds. */
export function mendVoidMain(scratch: Scratch, sources: readonly Source[]): void {
  for (const { path, voidMainAt: at } of sources) {
    if (at === undefined) continue;
    const code = scratch.textOf(path);
    scratch.rewrite(path, `${code.slice(0, at)} int${code.slice(at + 'void'.length)}`);
    scratch.changes.push(`In ${scratch.nameOf(path)}, "void main" became "int main".`);
  }
}

export function standInForVisualC(scratch: Scratch, sources: readonly Source[]): void {
  // MinGW has them all.
  if (process.platform === 'win32') return;
  const own = new Set(sources.flatMap(({ declares = [] }) => declares));
  const lackedBy = ({ uses = [] }: Source): string[] =>
    [...new Set(uses)].filter((name) => STAND_INS.has(name) && !own.has(name));
  const lacking = sources.filter((source) => lackedBy(source).length > 0);
  if (lacking.length === 0) return;
  const parts = [...new Set(lacking.flatMap(lackedBy))].map((name) => STAND_INS.get(name));
  scratch.put(join(standInFolder(scratch), HEADER), ['#pragma once', SCAN, ...parts].join('\n'));
  for (const source of lacking) {
    const { path } = source;
    scratch.rewrite(path, `#include <${HEADER}>\n#line 1\n${scratch.textOf(path)}`);
    scratch.changes.push(
      `${scratch.nameOf(path)} got stand-ins for ${lackedBy(source).join(', ')}.`,
    );
  }
}
