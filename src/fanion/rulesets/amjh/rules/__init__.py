"""Its rules, one file for each phase or subject of the rulebook."""
