import { useState } from 'preact/hooks';
import { recall, remember } from '../memory.js';
import { download } from '../parts/forms.js';
import { CopyButton } from '../parts/share.js';

interface Props {
  readonly code: string;
  readonly classKey: string;
  /** Where students join. */
  readonly link: string;
  readonly saved?: () => void;
}

/** The link is never drawn, since the page may be on a projector. */
export function SecretLinkButtons({ code, classKey, link, saved }: Props) {
  const secret = `${new URL(`../teach/${code}`, link).href}#${classKey}`;
  const done = (): void => {
    const mine = recall('class', code);
    if (mine) remember('class', { ...mine, isUnsaved: false }, code);
    saved?.();
  };
  const save = (): void => {
    const name = recall('class', code)?.name ?? code;
    const lines = [
      `This link controls the Mazecast class ${name}. Keep it to yourself.`,
      secret,
      '',
    ];
    download(`mazecast-${code}-secret-link.txt`, lines.join('\r\n'), 'text/plain');
    done();
  };
  return (
    <p class="row">
      <CopyButton text={secret} label="Copy the secret link" copied={done} />
      <button onClick={save}>Download it as a file</button>
    </p>
  );
}

/** Stands above the wall until the link has been saved. */
export function SaveReminder(props: Props) {
  const [isSaved, setSaved] = useState(!recall('class', props.code)?.isUnsaved);
  if (isSaved) return null;
  return (
    <section class="card save-link" aria-label="Secret link">
      <h2>Save this class's secret link now</h2>
      <p>
        It is your only way back into the class from another browser, or once this one has cleared
        its storage. Safari does that after seven days.
      </p>
      <SecretLinkButtons {...props} saved={() => setSaved(true)} />
    </section>
  );
}
