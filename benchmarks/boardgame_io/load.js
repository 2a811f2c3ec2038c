// node load.js PORT MATCHES WARM_UP SECONDS: keeps that many matches going with instant players.
// Prints "go" when the warm-up ends, then each move's latency in seconds as a JSON list.
// Matches are made on demand with no credentials, which is boardgame.io's cheapest way.
const { io } = require("socket.io-client");

const [port, matches, warmUp, seconds] = process.argv.slice(2).map(Number);
let latencies = [];
let played = 0;

function table() {
  const url = `http://127.0.0.1:${port}/tictactoe`;
  const sockets = [0, 1].map(() => io(url, { transports: ["websocket"], forceNew: true }));
  const sent = [];
  let match, finished;

  function begin() {
    match = `match-${played++}`;
    finished = 0;
    sockets[1].emit("sync", match, "1", undefined, 2);
  }

  function act(seat, state) {
    if (sent[seat]) latencies.push((performance.now() - sent[seat]) / 1000);
    sent[seat] = undefined;
    if (state.ctx.gameover) {
      if (++finished === 2) begin();
    } else if (state.ctx.currentPlayer === String(seat)) {
      const free = state.G.cells.flatMap((mark, cell) => (mark === null ? [cell] : []));
      const args = [free[Math.floor(Math.random() * free.length)]];
      const action = { type: "MAKE_MOVE", payload: { type: "mark", args, playerID: String(seat) } };
      sent[seat] = performance.now();
      sockets[seat].emit("update", action, state._stateID, match, String(seat));
    }
  }

  sockets[1].on("sync", () => sockets[0].emit("sync", match, "0", undefined, 2));
  sockets[0].on("sync", (_, { state }) => act(0, state));
  sockets.forEach((socket, seat) => socket.on("update", (_, state) => act(seat, state)));
  begin();
}

for (let count = 0; count < matches; count++) table();
setTimeout(() => {
  latencies = [];
  console.log("go");
  setTimeout(() => {
    process.stdout.write(JSON.stringify(latencies) + "\n", () => process.exit(0));
  }, seconds * 1000);
}, warmUp * 1000);
