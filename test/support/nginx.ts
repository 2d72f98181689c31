import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { folderWith } from './cleanup.js';
import { findProgram, launch, needs } from './programs.js';
import { until } from './server.js';

const NGINX = findProgram('nginx');

export function needsNginx() {
  needs(NGINX, 'These tests need nginx: "apt install nginx-light".');
}

export function selfSigned() {
  const folder = folderWith();
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync(
    'openssl',
    [
      'req',
      '-x509',
      '-newkey',
      'rsa:2048',
      '-nodes',
      '-days',
      '1',
      '-keyout',
      key,
      '-out',
      cert,
      ...subject,
    ],
    { stdio: 'pipe' },
  );
  return { key, cert };
}

export function isListening(port) {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1', () => resolve(Boolean(socket.destroy())));
    socket.on('error', () => resolve(false));
  });
}

/** A round-robin proxy with the settings that the deployment page gives. */
export async function startNginx({
  port,
  upstreams,
  prefix = '',
  keepsPrefix,
  rules = '',
  tls,
  idleSeconds = 60,
}) {
  const folder = folderWith();
  const temps = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  const config = `
    daemon off; master_process off; pid ${folder}/pid; error_log stderr;
    events { worker_connections 4096; }
    http {
      access_log off; ${temps.join(' ')}
      map $http_upgrade $connection_upgrade { default upgrade; '' close; }
      upstream mazecast { ${upstreams.map((url) => `server ${new URL(url).host} fail_timeout=1s;`).join(' ')} }
      server {
        listen 127.0.0.1:${port} ${tls ? `ssl; ssl_certificate ${tls.cert}; ssl_certificate_key ${tls.key}` : ''};
        location ${prefix}/ {
          proxy_pass http://mazecast${keepsPrefix ? '' : '/'};
          proxy_http_version 1.1;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $connection_upgrade;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
          proxy_read_timeout ${idleSeconds}s;
          client_max_body_size 7m;
        }
        ${rules}
      }
    }`;
  writeFileSync(join(folder, 'nginx.conf'), config);
  const nginx = launch(NGINX, ['-e', 'stderr', '-p', folder, '-c', join(folder, 'nginx.conf')]);
  await until(() => {
    if (nginx.child.exitCode !== null) throw new Error(nginx.stderr);
    return isListening(port);
  });
  return nginx;
}
