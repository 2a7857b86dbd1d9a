// Pişti on boardgame.io, with its default store, which is memory.

import { Origins, Server } from "boardgame.io/dist/cjs/server.js";
import { Pisti } from "./game.js";

const server = Server({ games: [Pisti], origins: [Origins.LOCALHOST] });
// `run` hands this to Node's `listen`, and has no other way to stay on loopback.
await server.run({ port: { port: Number(process.env.PORT), host: "127.0.0.1" } });
