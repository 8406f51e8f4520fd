"""What its organiser can do: powers, rulings by hand, late arrivals and departures."""
