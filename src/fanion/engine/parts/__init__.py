"""Optional parts that several rulesets share."""
