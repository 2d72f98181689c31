// Added to the page by `npm run dev` alone. A save restarts the server, and the page reloads once it is back.
/* global document, location */
const RETRY_MS = 200;

function listen(hasRestarted) {
  const socket = new WebSocket(new URL('ws', document.baseURI.replace(/^http/, 'ws')));
  socket.onopen = () => hasRestarted && location.reload();
  socket.onclose = () => setTimeout(listen, RETRY_MS, true);
}

listen(false);
