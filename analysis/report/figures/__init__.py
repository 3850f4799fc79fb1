"""One module for each notebook. A figure function takes results, and solves nothing."""
