import { required } from '@mazecast/shared/basics/result';
import { applyEdits, isLastEdition, subjectOf } from '@mazecast/shared/protocol/changes';
import type { Changes } from '@mazecast/shared/protocol/changes';
import type { ServerMessage } from '@mazecast/shared/protocol/server-messages';

/** Makes whole messages of what one connection receives. It keeps their text, so a caller may change what it is given. */
export class Rebuilder {
  private readonly texts = new Map<string, string>();

  /** It throws for what is neither a message nor changes to a known one. */
  read(frame: string): ServerMessage {
    let text = frame;
    if (frame.startsWith('[')) {
      const [changed, ...edits] = JSON.parse(frame) as Changes;
      text = applyEdits(required(this.texts.get(changed), 'a message to change'), edits);
    }
    const message = JSON.parse(text) as ServerMessage;
    const subject = subjectOf(message);
    if (message.type === 'joined') this.texts.clear();
    if (subject === undefined) return message;
    if (isLastEdition(message)) this.texts.delete(subject);
    else this.texts.set(subject, text);
    return message;
  }
}
