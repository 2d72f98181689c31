/** Where a page that plays offline holds its recording. */
export const RECORDING_SLOT = /(?<=<script id="recording" type="application\/json">)[^<]*/;

/** One part of the recording, if the text is a saved page. Nothing about it has been checked. */
export function recordedIn(text: string, part: 'replay' | 'review'): unknown {
  const [recording = ''] = RECORDING_SLOT.exec(text) ?? [];
  try {
    return (JSON.parse(recording) as Record<string, unknown>)[part];
  } catch {
    return undefined;
  }
}
