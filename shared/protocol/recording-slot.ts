/** Where a page that plays offline holds its recording. */
export const RECORDING_SLOT = /(?<=<script id="recording" type="application\/json">)[^<]*/;

/** The replay's JSON, whether the text is that or a saved page. */
export function replayIn(text: string): string {
  const [recording] = RECORDING_SLOT.exec(text) ?? [];
  try {
    return recording ? JSON.stringify((JSON.parse(recording) as { replay: unknown }).replay) : text;
  } catch {
    return text;
  }
}
