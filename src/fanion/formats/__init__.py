"""Reading and writing the files that clubs bring and take away."""
