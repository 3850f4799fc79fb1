goal: {Combo A: 1, Combo B: 1, Land: 3-5}
effects:
  Quick Look: {cost: 1, draws: 1}
