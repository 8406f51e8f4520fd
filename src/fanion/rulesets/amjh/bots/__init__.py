"""The bots that play it: at random, to win, and under the balance lab's model."""
