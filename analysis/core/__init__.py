"""What every game needs: dice, exact distributions, estimates, checked input."""
