import { review, type Review } from './bodies.js';
import { recordedIn } from './recording-slot.js';

/** The review in a page that the viewer has saved. A damaged one is left out, since the replay plays without it. */
export function reviewIn(text: string): Review | undefined {
  return review.safeParse(recordedIn(text, 'review')).data;
}
