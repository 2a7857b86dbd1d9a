"""A game with no luck, in which seat 0 chooses four times how many points to give away."""

from parlour import Choice, Game

PAY = Choice("pay", [0, 4, 6, 100])


class Tolls(Game):
    id = name = "tolls"
    seats = (2,)
    deck = "52"

    def start(self, table):
        table.state["paid"] = []
        table.prompt(0, "Pay", PAY)

    def on_pay(self, table, seat, value):
        table.state["paid"].append(value)
        if len(table.state["paid"]) < 4:
            table.prompt(0, "Pay", PAY)
        else:
            table.finish([1000 - sum(table.state["paid"]), 0], [0])
