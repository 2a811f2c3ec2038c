// A bot in JavaScript: plyground match chess "exec:cmd=node examples/mybot.js" random
// It plays any game at random, except that in chess it takes the biggest piece that it can.

const readline = require("node:readline");

const WORTH = { p: 1, n: 3, b: 3, r: 5, q: 9 };

function prize(fen, move) {
  const ranks = fen.split(" ")[0].replace(/\d/g, (gap) => ".".repeat(gap)).split("/");
  const target = ranks[8 - move[3]]["abcdefgh".indexOf(move[2])];
  return WORTH[target.toLowerCase()] ?? 0;
}

function choose({ game, view, legal, seed }) {
  const worth = (move) => (game === "chess" ? prize(view.fen, move) : 0);
  const most = Math.max(...legal.map(worth));
  const best = legal.filter((move) => worth(move) === most);
  const note = most ? `takes a piece worth ${most}` : "at random";
  return { move: best[seed % best.length], thought: { note } };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(choose(JSON.parse(line))));
});
