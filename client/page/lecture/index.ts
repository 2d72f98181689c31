import { addStyles } from '../styles/add-styles.js';
import styles from '../styles/lecture.css' with { type: 'text' };

addStyles(styles);

export { Ballot } from './ballot.js';
export { HandDialog, HandNews } from './hand.js';
export { QuestionCard } from './question.js';
export { stagingOf } from './staging.js';
