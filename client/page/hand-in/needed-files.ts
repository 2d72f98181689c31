// Which of a project's files are worth sending.
export interface Listed {
  /** A path, with "/" between its steps. */
  readonly name: string;
  readonly size: number;
}

export const SOURCE = /\.(java|c|cc|cpp|cxx|h|hh|hpp|py|js|mjs|sh)$/i;
export const ARCHIVE = /\.(zip|7z|rar|tgz|tar(\.(gz|bz2|xz))?)$/i;
/** Nothing in these is the student's own work, so they are not even listed. */
export const NEVER_NEEDED =
  /^(\.(git|svn|hg|vs|vscode|idea|settings|metadata|history|gradle|cache|venv)|venv|node_modules|site-packages|__MACOSX|__pycache__|CMakeFiles|.*\.(tlog|dSYM|xcodeproj))$/;
const BUILD_FOLDER = /^(bin|out|obj|target|build|dist|debug|release|x64|x86|cmake-build-.*)$/i;
const BUILT =
  /\.(class|o|obj|exe|dll|so|pdb|ilk|idb|pch|gch|pyc|suo|sdf|log)$|^(\._.*|\.DS_Store|Thumbs\.db|a\.out|CMakeCache\.txt|.*FileListAbsolute\.txt)$/i;
/** Visual Studio runs a program in its build folder, so levels may lie there and nowhere else. */
const LEVEL = /(\.txt|^[^.]*)$/i;
/** The referee reads no larger source or level. */
const LARGEST_FILE = 512 * 1024;

const fileOf = (name: string): string => name.slice(name.lastIndexOf('/') + 1);
const foldersOf = (name: string): string[] => name.split('/').slice(0, -1);

export function neededAmong<File extends Listed>(all: readonly File[]): File[] {
  const own = all.filter(
    ({ name }) =>
      !foldersOf(name).some((step) => NEVER_NEEDED.test(step)) && !BUILT.test(fileOf(name)),
  );
  const isInBuild = ({ name }: File): boolean =>
    foldersOf(name).some((step) => BUILD_FOLDER.test(step));
  const elsewhere = new Set(own.filter((each) => !isInBuild(each)).map(({ name }) => fileOf(name)));
  const hasSource = own.some(({ name }) => SOURCE.test(name));
  return own.filter((each) => {
    const file = fileOf(each.name);
    if (ARCHIVE.test(file) && !hasSource) return true;
    if (each.size > LARGEST_FILE) return false;
    return !isInBuild(each) || ((SOURCE.test(file) || LEVEL.test(file)) && !elsewhere.has(file));
  });
}

/** On Linux and macOS, a built program has no ending to know it by. */
export function isProgram(bytes: Uint8Array): boolean {
  return ['127,69,76,70', '207,250,237,254', '202,254,186,190'].includes(
    bytes.subarray(0, 4).join(),
  );
}
