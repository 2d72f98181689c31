// Which of this computer's folders a confined program can see.
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { isWithin } from '../basics/paths.js';
import { orElse } from '../basics/system.js';
import { LANGUAGES } from '../languages/list.js';

export interface View {
  /** Bound read-only. */
  readonly shown: readonly string[];
  /** Replaced by an empty folder, since they lie inside one that is shown. */
  readonly covered: readonly string[];
}

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];
const SYSTEM_SETTINGS =
  /^(alternatives|ld\.so.*|java.*|python.*|passwd|group|localtime|terminfo|crypto-policies)$/;
/** Folders below /usr that belong to the system, where any other may be a course's. */
const STANDARD = /^\/usr(\/local)?(\/(s?bin|lib\w*|share|src|include))?$/;
/** The start of a path, up to a folder that holds one tool or a manager of tools. */
const INSTALLATION =
  /^\/opt\/[^/]+|^.*?\/\.?(pyenv|nvm|sdkman|asdf|jdks|rustup|linuxbrew|(mini|ana)(conda|forge)\d?)(?=\/|$)/;
/** What a compiler, a JDK or a virtual environment needs from beside its bin. */
const BESIDE_BIN = ['bin', 'lib', 'lib64', 'libexec', 'include', 'conf', 'pyvenv.cfg'];
const MOST_LINKS = 8;

/** `hidden` must not be seen. `named` are paths that the course's commands use. */
export function viewFor(hidden: readonly string[], named: readonly string[]): View {
  const secrets = hidden.flatMap((path) => [path, orElse(path, () => realpathSync(path))]);
  const inOpt = named.filter((path) => isWithin('/opt', path));
  const tools = [
    ...(programFolders ??= findProgramFolders()).flatMap((each) => partsFor(each, secrets)),
    ...inOpt.flatMap((path) =>
      partsFor(basename(dirname(path)) === 'bin' ? dirname(path) : path, secrets),
    ),
  ];
  const all = [...SYSTEM, ...tools];
  const covered = outermost(secrets.flatMap((secret) => coverFor(secret, all) ?? []));
  const isInCover = (path: string): boolean => covered.some((cover) => isWithin(cover, path));
  const settings = readdirSync('/etc')
    .filter((name) => SYSTEM_SETTINGS.test(name))
    .map((name) => join('/etc', name));
  // A course may keep its own JDK or virtual environment beside its piles.
  const uncovered = tools.filter(
    (tool) => isInCover(tool) && !secrets.some((secret) => isWithin(tool, secret)),
  );
  return { shown: [...outermost([...all, ...settings]), ...outermost(uncovered)], covered };
}

/** The top of the course's own tree, so that last week's pile is covered too. */
function coverFor(secret: string, shown: readonly string[]): string | undefined {
  const top = outermost(shown).find((each) => isWithin(each, secret));
  if (top === undefined || STANDARD.test(secret) || !existsSync(secret)) return undefined;
  let cover = secret;
  while (cover !== top && dirname(cover) !== top && !STANDARD.test(dirname(cover)))
    cover = dirname(cover);
  return SYSTEM.includes(cover) ? undefined : cover;
}

/** What must be seen for the programs in a folder to run. */
function partsFor(folder: string, secrets: readonly string[]): string[] {
  const whole = INSTALLATION.exec(folder)?.[0];
  if (whole && !secrets.some((secret) => isWithin(whole, secret))) return [whole];
  const [home, parent] = [homedir(), dirname(folder)];
  const tools = LANGUAGES.flatMap((language) => Object.keys(language.tools));
  const hasTool = tools.some((tool) => existsSync(join(folder, tool)));
  if (basename(folder) !== 'bin')
    return (whole ?? (hasTool && !isWithin(folder, home))) ? [folder] : [];
  if (isWithin(home, folder) && !hasTool) return [];
  const isPersonal = [home, join(home, '.local'), '/'].includes(parent);
  return (isPersonal ? ['bin', 'lib'] : BESIDE_BIN)
    .map((name) => join(parent, name))
    .filter((path) => existsSync(path));
}

let programFolders: string[] | undefined;

/** Those on PATH, and those that the links in them lead through. */
function findProgramFolders(): string[] {
  const onPath = [...(process.env.PATH ?? '').split(delimiter), dirname(process.execPath)]
    .filter((folder) => folder.startsWith('/') && existsSync(folder))
    // npx adds these. They lead to dozens of packages, and each mount slows every start.
    .filter((folder) => !folder.endsWith('/node_modules/.bin'))
    .map((folder) => resolve(folder));
  const folders = new Set(onPath);
  for (const folder of new Set(onPath.map((each) => realpathSync(each)))) {
    folders.add(folder);
    for (const entry of orElse([], () => readdirSync(folder, { withFileTypes: true })))
      if (entry.isSymbolicLink()) follow(join(folder, entry.name), folders);
  }
  return [...folders];
}

function follow(link: string, folders: Set<string>): void {
  orElse(undefined, () => {
    for (let [path, links] = [link, 0]; links < MOST_LINKS; links++) {
      path = resolve(dirname(path), readlinkSync(path));
      if (!folders.has(dirname(path))) folders.add(dirname(path)).add(realpathSync(dirname(path)));
      if (!lstatSync(path).isSymbolicLink()) return;
    }
  });
}

function outermost(paths: readonly string[]): string[] {
  const all = [...new Set(paths)];
  return all.filter((path) => !all.some((other) => other !== path && isWithin(other, path)));
}
