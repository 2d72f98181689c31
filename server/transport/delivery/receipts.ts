import { time } from '../../basics/time.js';

/** How long bytes may wait on their way, beyond what the distance takes. */
const QUEUE_MS = 400;
/** After a longer silence, the link may be another than the one that was measured. */
const FRESH_MS = 1000;
/** A client that never answers costs no more than this many. */
const MOST_QUESTIONS = 256;

interface Question {
  /** How many bytes had been sent before it. */
  readonly position: number;
  readonly askedAt: number;
  /** The last answer at the time of asking. */
  readonly receivedBefore: number;
  readonly answeredBefore: number;
}

/**
 * How much a client has really received, and how fast. Nothing on this side shows what lies in the
 * kernel or in a proxy, so the client is asked every so many bytes.
 */
export class Receipts {
  /** All that had been sent at the last question. */
  position = 0;
  private readonly open: Question[] = [];
  private received = 0;
  private answeredAt = -Infinity;
  private roundTripMs = 0;
  private fastestMs = Infinity;
  private bytesPerMs = 0;

  get hasAnswered(): boolean {
    return this.answeredAt > -Infinity;
  }

  /** What the client must read before it can answer again. */
  get bytesToNextAnswer(): number {
    return (this.open[0]?.position ?? this.received) - this.received;
  }

  /** What has been sent since the oldest open question, so none of it has arrived. */
  bytesOnTheWay(unaskedBytes: number): number {
    const [oldest] = this.open;
    return oldest ? this.position + unaskedBytes - oldest.position : 0;
  }

  /** So many bytes on the way keep the link busy, and still arrive promptly. */
  get promptBytes(): number {
    return this.isFresh ? this.bytesPerMs * (this.fastestMs + QUEUE_MS) : 0;
  }

  /** How long the last question took to be answered. */
  get delayMs(): number {
    return this.isFresh ? this.roundTripMs : 0;
  }

  /** `bytes` have been sent since the last question. */
  ask(bytes: number): void {
    this.position += bytes;
    if (this.open.length === MOST_QUESTIONS) this.open.pop();
    const { position, received: receivedBefore, answeredAt: answeredBefore } = this;
    this.open.push({ position, askedAt: time.now(), receivedBefore, answeredBefore });
  }

  /** The client has all up to `position`. It may have passed over earlier questions. */
  answer(position: number): void {
    const count = this.open.findLastIndex((each) => each.position <= position) + 1;
    const question = this.open.splice(0, count).at(-1);
    if (!question) return;
    const now = time.now();
    [this.received, this.answeredAt] = [question.position, now];
    this.roundTripMs = now - question.askedAt;
    this.fastestMs = Math.min(this.fastestMs, this.roundTripMs);
    // From one answer to another, so that bytes which arrived long ago never make a link look fast.
    this.bytesPerMs = (this.received - question.receivedBefore) / (now - question.answeredBefore);
  }

  private get isFresh(): boolean {
    return time.now() < this.answeredAt + this.roundTripMs + FRESH_MS;
  }
}
