import { Problem } from '../parts/page.js';
import { CopyButton, EmbedButton } from '../parts/share.js';
import { useLoaded } from '../server.js';
import { api } from '../whole-api.js';

export function SpotlightLink({ code, classKey }: { code: string; classKey: string }) {
  const { value, failure } = useLoaded(
    (signal) => api.shareSpotlight(code, classKey, { signal }),
    [],
  );
  return (
    <>
      <p class="hint">
        One lasting address shows whoever is in the spotlight, for slides or a course page. It does
        not let anybody join.
      </p>
      {value && (
        <p class="row">
          <CopyButton text={value.link} label="Copy the spotlight's link" />
          <EmbedButton link={value.link} />
        </p>
      )}
      <Problem failure={failure} />
    </>
  );
}
