// Games live on the server, so nothing is cached. This only keeps an installed app from showing
// the browser's own error page when the server is out of reach.

const SIN_CONEXION = `<!doctype html><html lang="es"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="5"><title>Sin conexión</title>
<body style="display:grid;place-content:center;min-height:90dvh;padding:0 2rem;text-align:center;
  background:#1c1838;color:#fff7e6;font:1.1rem/1.5 system-ui,sans-serif">
<h1>El gato no encuentra el servidor</h1>
<p>Tu partida está guardada. Esta página lo vuelve a intentar sola.</p>`;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (evento) => evento.waitUntil(clients.claim()));
addEventListener("fetch", (evento) => {
  if (evento.request.mode !== "navigate") return;
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  evento.respondWith(fetch(evento.request).catch(() => new Response(SIN_CONEXION, { headers })));
});
