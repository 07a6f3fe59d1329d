// The load for run.py: many y-websocket peers in one process, the same for every server.
//
// Every tenth peer edits and moves a cursor. Every peer, active or idle, notes when each update
// arrives, and applies them all afterwards: real peers do not wait for one another's Yjs. At the
// end all are compared. Prints one line of JSON.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import WebSocket from "ws";
import * as Y from "yjs";

const { url, cookie, clients, writers, rate, seconds, seed } = JSON.parse(process.argv[2]);
const [SYNC, AWARENESS] = [0, 1];
const [STEP_1, STEP_2, UPDATE] = [0, 1, 2];
const sentAt = new Map();

function frame(numbers, payload) {
  const encoder = encoding.createEncoder();
  for (const number of numbers) encoding.writeVarUint(encoder, number);
  encoding.writeVarUint8Array(encoder, payload);
  return encoding.toUint8Array(encoder);
}

function join(live) {
  const socket = new WebSocket(url, { headers: { cookie }, perMessageDeflate: false });
  const peer = { socket, doc: live ? new Y.Doc() : null, stored: [], clock: 0 };
  return new Promise((resolve, reject) => {
    socket.on("error", reject);
    socket.on("open", () => socket.send(frame([SYNC, STEP_1], new Uint8Array([0]))));
    socket.on("message", (data) => {
      if (data[0] !== SYNC) return;
      if (data[1] === STEP_1) return socket.send(frame([SYNC, STEP_2], new Uint8Array([0, 0])));
      const update = decoding.readVarUint8Array(decoding.createDecoder(data.subarray(2)));
      if (live && data[1] === STEP_2) Y.applyUpdate(peer.doc, update, "remote");
      else peer.stored.push({ update, at: performance.now() });
      if (data[1] === STEP_2) resolve(peer);
    });
    peer.doc?.on("update", (update, origin) => {
      if (origin !== "remote") socket.send(frame([SYNC, UPDATE], update));
    });
  });
}

function moveCursor(peer, x) {
  const encoder = encoding.createEncoder();
  for (const number of [1, peer.doc.clientID, ++peer.clock]) encoding.writeVarUint(encoder, number);
  const user = { id: "0123456789abcdef", name: "Benchmark", kind: "person" };
  encoding.writeVarString(encoder, JSON.stringify({ user, pointer: { x, y: x }, button: "down" }));
  peer.socket.send(frame([AWARENESS], encoding.toUint8Array(encoder)));
}

// An edit is known by the x that it sets. Each writer drags one of its own elements for a second.
let edits = 0;
async function write(peer, number) {
  const elements = peer.doc.getMap("elements");
  const own = [...elements.keys()].sort().filter((_, at) => at % writers === number);
  const start = performance.now();
  for (let step = 0; step < seconds * rate; step++) {
    await sleep(start + ((step + Math.random()) * 1000) / rate - performance.now());
    const element = elements.get(own[Math.floor(step / rate) % own.length]);
    const x = 1e6 + edits++;
    sentAt.set(x, { peer, at: performance.now() });
    element.set("geometry", { ...element.get("geometry"), x });
    moveCursor(peer, step);
  }
}

function delaysAt(peer) {
  return peer.stored.flatMap(({ update, at }) =>
    (update.length < 10_000 ? Y.decodeUpdate(update).structs : [])
      .map((struct) => sentAt.get(struct.content?.arr?.[0]?.x))
      .filter((sent) => sent && sent.peer !== peer)
      .map((sent) => at - sent.at),
  );
}

function fingerprint(peer) {
  const doc = peer.doc ?? new Y.Doc();
  doc.transact(() => {
    for (const { update } of peer.stored.splice(0)) Y.applyUpdate(doc, update);
  }, "remote");
  const places = [...doc.getMap("elements")].map(([id, x]) => `${id} ${x.get("geometry").x}`);
  return createHash("sha256").update(places.sort().join("\n")).digest("hex");
}

if (seed) {
  const first = await join(true);
  Y.applyUpdate(first.doc, fs.readFileSync(seed));
  await sleep(1000);
  first.socket.close();
}
const peers = [];
for (let number = 0; number < clients; number++) {
  peers.push(await join(number % (clients / writers) === 0));
}
await sleep(1000);
console.error("editing");
const editing = peers.filter((peer) => peer.doc);
await Promise.all(editing.map(write));
console.error("done");
await sleep(2000);
for (const peer of peers) peer.socket.terminate();
const delays = Float64Array.from(peers.flatMap(delaysAt)).sort();
const [p50, p95, p99] = [0.5, 0.95, 0.99].map((x) => delays[Math.floor(delays.length * x)]);
const states = [...new Set(peers.map(fingerprint))];
console.log(JSON.stringify({ p50, p95, p99, edits, arrivals: delays.length, states }));
