// Races in a room over the wire protocol (protocol.md): node client.mjs ws://host:port/CODE [NAME]
import { decode, encode } from "@msgpack/msgpack";
import WebSocket from "ws";
import { fault } from "./board.mjs";
import { move } from "./bot.mjs";

const [address = "", name = "wire"] = process.argv.slice(2);
const code = URL.canParse(address) && address.match(/^wss?:\/\/.+\/(\w+)\/?$/)?.[1];
if (!code) exit(2, "usage: node client.mjs ws://host:port/CODE [NAME]");

let socket, heartbeat, limits;
let seat = null; // The last `joined`: its token is our way back in.
let race = null; // The latest race: what was promised of it, and our rows if we have a board.
let settled = 0; // The last race that needs no report, since a snapshot may repeat its result.
let failures = 0; // Connections lost since we last got in.
let nextId = 1;
const pending = new Map(); // Unanswered requests by id, since an error does not say what it refuses.

// Standard output is kept for results.
function exit(status, message) {
  console.error(message);
  process.exit(status);
}

function send(request) {
  pending.set(nextId, request);
  socket.send(encode({ ...request, id: nextId++ }, { ignoreUndefined: true }));
}

const join = (token) => send({ type: "join", code, token });

function play(opened = []) {
  for (const [x, y, number] of opened) race.rows[y][x] = number;
  send({ type: "open", race: race.number, cells: move(race.rows, race.start).slice(0, limits.cells) });
}

const handlers = {
  welcome(message) {
    limits = message.limits;
    // A dead link can look open for ever, so a whole beat with no reply counts as a drop.
    let lastPing;
    heartbeat = setInterval(() => {
      if (pending.has(lastPing)) return socket.terminate();
      lastPing = nextId;
      send({ type: "ping" });
    }, (limits.idle_seconds * 1000) / 3);
    join(seat?.token);
  },
  joined(message) {
    const { race: number, room, current, board, result } = message;
    if (!seat && result) settled = number; // It was over before we first came.
    if (!seat) console.error(`${message.name} is in room ${message.code} as a ${message.role}`);
    seat = message;
    failures = 0;
    // Keep a commitment that we already hold: one that arrives with its secret proves nothing.
    if (race?.number !== number) race = { ...current, number };
    if (result) return handlers.result(result);
    if (!board) return; // We came late, and play from the next race.
    race.rows = board.rows.map((row) => [...row].map((c) => ("HF".includes(c) ? null : Number(c))));
    if (room.phase === "racing" && board.status === "playing") play(); // No new `go` will come.
  },
  countdown({ race: number, rules, start, commitment, racers }) {
    race = { number, rules, start, commitment };
    if (!racers.includes(seat.name)) return;
    race.rows = Array.from({ length: rules.height }, () => Array(rules.width).fill(null));
  },
  go({ cells }) {
    // With safe_start the opening alone may clear the board, which leaves nothing to choose from.
    const { width, height, mines } = race.rules;
    if (race.rows && cells.length < width * height - mines) play(cells);
  },
  opened({ race: number, cells, status }) {
    if (number === race.number && number > settled && status === "playing") play(cells);
  },
  result(result) {
    if (result.race <= settled) return;
    settled = result.race;
    const wrong = fault(race, result);
    if (wrong) exit(1, `race ${result.race}: ${wrong}`);
    const status = result.standings.find((standing) => standing.name === seat.name)?.status ?? "watched";
    console.log(`race ${result.race}: ${status}, board verified`);
  },
  error({ code, message }, request) {
    if (code === "not_racing" || code === "stale") return; // The race ended with our move on its way.
    if (code === "bad_token") return join(); // We were away so long that the seat was freed.
    const mayPass = code === "rate_limited" || code === "server_error";
    if (!mayPass || !seat) exit(1, `${request?.type ?? "a request"} was refused: ${message} (${code})`);
    // A newer connection starts from its own snapshot, so it must not repeat this one's requests.
    const refusedOn = socket;
    setTimeout(() => socket === refusedOn && send(request), 1000);
  },
  closing({ reason, message }) {
    if (["replaced", "kicked", "expired"].includes(reason)) exit(0, `${reason}: ${message}`);
  },
};

function connect() {
  let cause = "the server closed the connection";
  socket = new WebSocket(address, { handshakeTimeout: 10_000 });
  socket.on("open", () => send({ type: "hello", protocol: 1, name, bot: true }));
  socket.on("message", (data) => {
    const message = decode(data);
    const request = pending.get(message.re);
    pending.delete(message.re);
    handlers[message.type]?.(message, request); // A newer server may send types that we do not know.
  });
  socket.on("error", (error) => (cause = error.message || error.code)); // `close` always follows.
  socket.on("close", () => {
    clearInterval(heartbeat);
    pending.clear();
    // An address that has never worked is more likely a typo than an outage.
    if (!seat) exit(1, `cannot connect to ${address}: ${cause}`);
    if (failures === 0) console.error("connection lost; reconnecting");
    // The jitter keeps a restarted server from meeting all of its clients at once.
    setTimeout(connect, Math.min(250 * 2 ** failures++, 5000) * (0.5 + Math.random()));
  });
}

connect();
