// The students who have used this browser. Several may share it, so each tab also knows whose it is.
import { forget, recall, recallAll, remember, type MyGame, type MyStudent } from '../memory.js';

/** Stands in where the tab's own storage is blocked. */
const tokensInTab = new Map<string, string>();

/** The newest first. Those whose class seems to be gone are given only for its code. */
export function myStudents(code?: string): MyStudent[] {
  return recallAll('student')
    .filter((student) => (code === undefined ? !student.isGone : student.code === code))
    .sort((a, b) => b.at - a.at);
}

export function rememberStudent(student: MyStudent): void {
  forgetOldRecord(student);
  remember('student', student, `${student.code} ${student.token}`);
}

/** A server that was started in the wrong folder knows no class either, so their tokens are kept. */
export function hideStudentsOf(code: string): void {
  for (const student of myStudents(code)) rememberStudent({ ...student, isGone: true });
}

export function forgetStudent(student: Pick<MyStudent, 'code' | 'token'>): void {
  forgetGamesOf(student);
  forgetOldRecord(student);
  forget('student', `${student.code} ${student.token}`);
}

export function forgetGamesOf({ code, token }: Pick<MyStudent, 'code' | 'token'>): void {
  for (const mine of recallAll('game'))
    if (mine.class === code && (mine.student ?? token) === token) forget('game', mine.game);
}

/** An older page kept one student for each class, under the code alone. */
function forgetOldRecord({ code, token }: Pick<MyStudent, 'code' | 'token'>): void {
  if (recall('student', code)?.token === token) forget('student', code);
}

export function playerOf({ student, class: code }: MyGame): string | undefined {
  return code && (student ?? myStudents(code).at(-1)?.token);
}

/** The token of the student who has said that this tab is theirs. It outlasts a reload, but not the tab. */
export function studentInTab(code: string): string | undefined {
  try {
    return tokensInTab.get(code) ?? sessionStorage.getItem(`mazecast student ${code}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function claimTab(code: string, token: string): void {
  tokensInTab.set(code, token);
  try {
    sessionStorage.setItem(`mazecast student ${code}`, token);
  } catch {
    // The student is asked again after a reload.
  }
}
