// Pişti on Colyseus. Each client is sent its own view, once Redis holds the move.

import { randomInt } from "node:crypto";
import { defineRoom, defineServer, Room } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Redis } from "ioredis";
import { mayPlay, newGame, play, resign, viewFor } from "../pisti.js";

const redis = new Redis(process.env.REDIS_URL);

function shuffled(cards) {
  for (let last = cards.length - 1; last > 0; last--) {
    const other = randomInt(last + 1);
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  return cards;
}

class PistiRoom extends Room {
  maxClients = 2;
  seats = [];
  game = null;
  seq = 0;

  messages = {
    play: async (client, card) => {
      const seat = this.seats.indexOf(client.sessionId);
      if (!this.game || !mayPlay(this.game, seat, card)) {
        client.send("refused", "illegal_move");
        return;
      }
      play(this.game, seat, card);
      await this.storeAndShow();
    },
    resign: (client) => this.forfeit(client),
  };

  async onJoin(client) {
    this.seats.push(client.sessionId);
    if (this.seats.length < this.maxClients) return;
    await this.lock();
    this.game = newGame(shuffled);
    await this.storeAndShow();
  }

  onLeave(client) {
    return this.forfeit(client);
  }

  async forfeit(client) {
    if (!this.game || this.game.winners) return;
    resign(this.game, this.seats.indexOf(client.sessionId));
    await this.storeAndShow();
  }

  async storeAndShow() {
    const { game, seats } = this;
    const seq = ++this.seq;
    await redis.set(`pisti:${this.roomId}`, JSON.stringify({ seq, seats, game }));
    // A later change is not stored yet, and will be shown when it is.
    if (seq !== this.seq) return;
    for (const client of this.clients) {
      client.send("update", { seq, view: viewFor(game, seats.indexOf(client.sessionId)) });
    }
  }
}

const server = defineServer({
  transport: new WebSocketTransport(),
  rooms: { pisti: defineRoom(PistiRoom) },
});
await server.listen(Number(process.env.PORT), "127.0.0.1");
