simulations: 2,000
sequence: 6,5,4
