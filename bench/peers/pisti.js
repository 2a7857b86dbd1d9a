// One hand of two-seat Pişti with simple scoring, on plain data that either peer can store.

const HAND_SIZE = 4;
const PISTI_BONUS = 10;
const DECK = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const SPECIAL_CARDS = { "2C": 2, TD: 3 };

const rank = (card) => card[0];
const worth = (card) => ("AJ".includes(rank(card)) ? 1 : (SPECIAL_CARDS[card] ?? 0));

/** `shuffled` returns its argument's items in a random order. Seat 0 leads. */
export function newGame(shuffled) {
  const cards = shuffled([...DECK]);
  const pile = cards.filter((card) => rank(card) !== "J").slice(0, 4);
  const game = {
    deck: shuffled(cards.filter((card) => !pile.includes(card))),
    pile,
    faceDown: 3,
    hands: [],
    won: [[], []],
    scores: [0, 0],
    turn: 0,
    lastCapturer: null,
    lastMove: null,
    winners: null,
  };
  deal(game);
  return game;
}

export function mayPlay(game, seat, card) {
  return !game.winners && seat === game.turn && game.hands[seat].includes(card);
}

export function play(game, seat, card) {
  const { pile, hands } = game;
  const matches = pile.length > 0 && rank(pile.at(-1)) === rank(card);
  const captures = matches || (pile.length > 0 && rank(card) === "J");
  const pisti = matches && pile.length === 1;
  hands[seat].splice(hands[seat].indexOf(card), 1);
  pile.push(card);
  game.lastMove = { seat, card, captured: captures ? [...pile] : [], pisti };
  if (pisti) game.scores[seat] += PISTI_BONUS;
  if (captures) takePile(game, seat);

  game.turn = 1 - seat;
  if (hands[game.turn].length > 0) return;
  if (game.deck.length > 0) deal(game);
  else finish(game);
}

export function resign(game, seat) {
  game.winners = [1 - seat];
}

export function viewFor(game, seat) {
  return {
    hand: game.hands[seat] ?? [],
    handCounts: game.hands.map((hand) => hand.length),
    pile: game.pile.slice(game.faceDown),
    pileCount: game.pile.length,
    deckCount: game.deck.length,
    wonCounts: game.won.map((cards) => cards.length),
    scores: game.scores,
    turn: game.turn,
    lastMove: game.lastMove,
    winners: game.winners,
  };
}

function deal(game) {
  game.hands = [game.deck.splice(-HAND_SIZE), game.deck.splice(-HAND_SIZE)];
}

function takePile(game, seat) {
  for (const card of game.pile) game.scores[seat] += worth(card);
  game.won[seat].push(...game.pile);
  game.pile = [];
  game.faceDown = 0;
  game.lastCapturer = seat;
}

function finish(game) {
  if (game.lastCapturer !== null) takePile(game, game.lastCapturer);
  const best = Math.max(...game.scores);
  game.winners = [0, 1].filter((seat) => game.scores[seat] === best);
}
