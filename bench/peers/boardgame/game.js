// Pişti as a boardgame.io game, which its server and its clients both load.

import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { mayPlay, newGame, play, resign, viewFor } from "../pisti.js";

export const Pisti = {
  name: "pisti",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup: ({ random }) => newGame(random.Shuffle),
  playerView: ({ G, playerID }) => viewFor(G, playerID),
  turn: { minMoves: 1, maxMoves: 1 },
  // The moves need cards that a client cannot see, so only the server runs them.
  moves: {
    play: {
      client: false,
      move: ({ G, playerID }, card) => {
        if (!mayPlay(G, Number(playerID), card)) return INVALID_MOVE;
        play(G, Number(playerID), card);
      },
    },
    resign: { client: false, move: ({ G, playerID }) => resign(G, Number(playerID)) },
  },
  endIf: ({ G }) => (G.winners ? { winners: G.winners } : undefined),
};
