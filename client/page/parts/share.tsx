import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { encode } from 'uqr';

/** The clipboard API is missing on plain http, which is how a classroom is served. */
async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focused = document.activeElement;
    const field = Object.assign(document.createElement('textarea'), {
      value: text,
      className: 'unseen',
      readOnly: true,
    });
    (focused?.closest('dialog') ?? document.body).append(field);
    field.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else works without TLS
    const copied = document.execCommand('copy');
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

export function CopyButton({
  text,
  label,
  copied,
}: {
  text: string;
  label: string;
  copied?: () => void;
}) {
  const [last, setLast] = useState<{ text: string; copied: boolean }>();
  const copy = async (): Promise<void> => {
    const isCopied = await copyText(text);
    setLast({ text, copied: isCopied });
    if (isCopied) copied?.();
    setTimeout(() => setLast(undefined), 2500);
  };
  return (
    <button type="button" onClick={() => void copy()} aria-live="polite">
      {last?.text !== text ? label : last.copied ? 'Copied' : 'The browser refused to copy'}
    </button>
  );
}

/** `link` is any of the server's links that ends in a view and an id. */
export function EmbedButton({ link }: { link: string }) {
  const address = link.replace(/\w+(\/\w+)$/, 'embed$1').replaceAll('&', '&amp;');
  const line = `<iframe src="${address}" title="Mazecast" width="640" height="520" style="max-width:100%"></iframe>`;
  return <CopyButton text={line} label="Copy embed code" />;
}

function QrCode({ link }: { link: string }) {
  const { size, path } = useMemo(() => {
    const { size, data } = encode(link, { border: 3 });
    const dots = data.flatMap((row, y) =>
      row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
    );
    return { size, path: dots.join('') };
  }, [link]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <path d={path} />
    </svg>
  );
}

interface ShareProps {
  readonly heading: string;
  readonly code?: string;
  readonly link: string;
  /** Whether it is a game's, which other pages can show. */
  readonly embeds?: boolean;
  readonly children?: ComponentChildren;
}

export function Share({ heading, code, link, embeds, children }: ShareProps) {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);
  return (
    <section class="card share">
      <h2>{heading}</h2>
      <QrCode link={link} />
      <div>
        {code && (
          <p class="code" translate={false}>
            {code}
          </p>
        )}
        <a class="link" href={link} target="_blank" translate={false}>
          {link}
        </a>
        <CopyButton text={link} label="Copy link" />
      </div>
      {embeds && <EmbedButton link={link} />}
      {children}
      {isLocal && (
        <p class="hint">
          This link works on this computer only. To let others in, the server must be on a network,
          and be started with <code translate={false}>--host 0.0.0.0</code>
        </p>
      )}
    </section>
  );
}
